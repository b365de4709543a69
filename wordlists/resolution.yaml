# What `ruleit resolve` knows of English pronouns, gender and number. Nouns are listed by lemma, in lower case.
# After an edit, rebuild the resolver (docs/resolution.md) so that its weights fit.

pronouns:
  masculine: [he, him, his, himself]
  feminine: [she, her, hers, herself]
  neuter: [it, its, itself]
  plural: [they, them, their, theirs, themselves, themself]
reflexive: [himself, herself, itself, themselves, themself]

# Other pronouns that can be an antecedent. The rest, such as "I", "you" and "which", cannot.
stand_ins:
  person: [someone, somebody, anyone, anybody, everyone, everybody, nobody]
  thing: [something, anything, everything, nothing, this, that]
  plural: [these, those, both, many, few, several, others]
  either: [one, some, all, each, any, none, most, another, mine, yours, ours]

determiners:
  definite: [the]
  indefinite: [a, an, another]
  demonstrative: [this, that, these, those]
  quantified: [some, any, each, every, all, both, no, many, most, several, few]

quotation_marks: ['"']
paired_marks: [['"', '"'], ["(", ")"], ["[", "]"]]

# Gender. A masculine or feminine noun takes only its own pronouns, a person never takes "it", and a thing or a time
# never "he" or "she". Of singular nouns, only persons, groups and names can be "they".
nouns:
  masculine: [man, boy, father, dad, daddy, papa, son, brother, uncle, nephew, husband, grandfather, grandpa, grandson,
    stepfather, boyfriend, gentleman, guy, lad, fellow, chap, dude, king, prince, emperor, duke, earl, baron, lord, sir,
    mr, mr., mister, monsieur, monk, pope, priest, bishop, groom, widower, waiter, businessman, policeman, spokesman,
    congressman, salesman, sultan, tsar, knight, squire, bachelor]
  feminine: [woman, girl, mother, mom, mum, mommy, mama, daughter, sister, aunt, niece, wife, grandmother, grandma,
    granny, granddaughter, stepmother, girlfriend, lady, lass, queen, princess, empress, duchess, countess, baroness,
    dame, madam, madame, mrs, mrs., ms, ms., miss, nun, bride, widow, waitress, actress, goddess, heroine, hostess,
    mistress, maid, witch, businesswoman, spokeswoman, congresswoman, chairwoman]
  person: [person, friend, parent, cousin, sibling, spouse, partner, neighbour, neighbor, stranger, guest, visitor,
    adult, teenager, kid, student, pupil, teacher, professor, prof., tutor, scholar, scientist, researcher, doctor, dr,
    dr., physician, surgeon, nurse, dentist, therapist, patient, lawyer, attorney, judge, witness, officer, soldier,
    captain, colonel, sergeant, lieutenant, president, minister, senator, governor, mayor, politician, candidate,
    chairman, leader, director, manager, boss, employee, worker, colleague, assistant, secretary, clerk, owner,
    customer, user, author, writer, poet, novelist, journalist, reporter, artist, painter, actor, singer, musician,
    composer, dancer, player, coach, athlete, driver, pilot, farmer, engineer, architect, philosopher, historian,
    servant, master, victim, suspect, prisoner, citizen, resident, individual, participant, volunteer, expert,
    spokesperson, hero, lover, crush, roommate, classmate, applicant, traveller, traveler, passenger, listener]
  group: [team, family, government, company, firm, business, corporation, group, band, committee, council, board,
    court, jury, police, army, navy, military, staff, crew, crowd, audience, public, class, couple, pair, party, club,
    community, population, organisation, organization, agency, administration, department, ministry, parliament,
    congress, senate, union, school, university, college, church, bank, store, shop, restaurant, hospital, airline,
    media, press, majority, minority, generation, tribe, nation, country, state, city, side, enemy, opposition,
    management, lot, number, bunch, rest, half, dozen, percent, "%", kind, type, sort, species, series, youth, child,
    baby, dog, cat, animal, pet, client, member, defendant, plaintiff]
  time: [time, moment, second, minute, hour, day, week, month, year, decade, century, morning, afternoon, evening,
    night, today, tonight, yesterday, tomorrow, monday, tuesday, wednesday, thursday, friday, saturday, sunday, january,
    february, march, july, september, october, november, december, while]
  thing: [thing, way, place, part, fact, idea, problem, question, reason, case, point, life, world, house, home, room,
    door, window, wall, floor, table, bed, book, word, name, story, work, job, money, water, food, air, light, hand,
    face, head, eye, voice, hair, arm, body, mind, heart, road, street, town, building, system, process, result]

first_names:
  masculine: [aaron, adam, adrian, ahmed, alan, albert, alexander, alfred, ali, andrew, andy, anthony, antonio, arthur,
    barack, barry, ben, benjamin, bernard, bill, billy, bob, bobby, brad, brandon, brian, bruce, carl, carlos, charles,
    christopher, colin, craig, dan, daniel, danny, dave, david, dennis, derek, dick, donald, douglas, ed, eddie, edgar,
    edmund, edward, eric, ernest, ethan, eugene, felix, francis, frank, fred, frederick, friedrich, gary, george,
    gerald, giovanni, gordon, graham, greg, gregory, hans, harold, harry, henry, herbert, howard, hugh, ian, isaac,
    ivan, jack, jacob, jacques, jake, james, jason, jeff, jeffrey, jeremy, jerry, jesus, jim, jimmy, joe, joel, johann,
    john, johnny, jon, jonathan, jose, josé, joseph, josh, joshua, juan, justin, karl, keith, ken, kenneth, kevin, kyle,
    larry, lawrence, leo, leonard, lewis, liam, louis, luis, luke, marcus, mario, mark, martin, matt, matthew, max,
    michael, miguel, mike, mohammed, muhammad, nathan, neil, nicholas, nick, noah, oliver, omar, oscar, otto, patrick,
    paul, pedro, pete, peter, phil, philip, pierre, ralph, raymond, richard, rick, rob, robert, roger, ron, ronald, roy,
    russell, ryan, samuel, scott, sean, simon, stanley, stephen, steve, steven, ted, theodore, thomas, tim, timothy,
    todd, tom, tommy, tony, victor, vincent, vladimir, walter, wayne, wilhelm, william]
  feminine: [abigail, agnes, alice, alison, amanda, amelia, amy, andrea, angela, ann, anna, anne, annie, barbara, becky,
    beth, betty, brenda, carol, caroline, catherine, charlotte, chloe, christina, christine, claire, clara, cynthia,
    daisy, deborah, diana, diane, donna, dorothy, edith, eleanor, elena, elizabeth, ella, ellen, emily, emma, erin,
    esther, eva, eve, fatima, fiona, frances, gloria, grace, hannah, harriet, heather, helen, hillary, holly, irene,
    isabel, isabella, jane, janet, jennifer, jenny, jessica, jill, joan, joanna, josephine, joyce, judith, judy, julia,
    julie, karen, kate, katherine, kathleen, kathy, katie, laura, lauren, lily, linda, lisa, liz, louise, lucy, lydia,
    maggie, margaret, maria, marie, marilyn, martha, mary, maya, megan, melissa, mia, michelle, molly, monica, nancy,
    naomi, natalie, nicole, nina, nora, olga, olivia, pamela, patricia, paula, rachel, rebecca, rita, rosa, rose, ruth,
    sally, samantha, sandra, sara, sarah, sharon, sofia, sophia, sophie, stephanie, sue, susan, sylvia, teresa, theresa,
    tina, valerie, vanessa, wendy, zoe]

# The dependency labels of both schemes, by the part that they play here.
labels:
  # A word with one of these is part of a larger noun phrase, and heads none.
  inside_phrase: [compound, flat, "nmod:desc", nummod, det, "det:predet", predet, amod, fixed, goeswith, expl, quantmod]
  name_part: [compound, flat, "nmod:desc"]
  possessor: ["nmod:poss", poss]
  apposition: [appos]
