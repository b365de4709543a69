# Adjectives and nouns, by the clauses that they take.
version: 1

STATADJ:
  description: More adjectives that judge an action or a fact, and so take a clause as their subject.
  source: ruleit
  add: [absurd, acceptable, accurate, admirable, adorable, against the law, agreeable, alarming, all right,
    all very well, alright, annoying, apparent, appropriate, awesome, awful, awkward, axiomatic, baffling,
    becoming, bizarre, boring, brave, breathtaking, brilliant, burdensome, careless, challenging, charming,
    cheap, childish, clever, comfortable, comforting, commonplace, compulsory, conceivable, confusing,
    convenient, cool, cost-effective, costly, counterintuitive, counterproductive, cowardly, crazy, creepy,
    criminal, critical, crucial, cruel, cumbersome, curious, cute, deadly, decent, delicious, delightful,
    deplorable, depressing, desirable, detrimental, disagreeable, disconcerting, discouraging, disgraceful,
    disgusting, disheartening, dishonest, disingenuous, disrespectful, distressing, disturbing, dreadful, dumb,
    economical, edifying, effective, efficient, embarrassing, encouraging, enjoyable, enlightening,
    entertaining, essential, ethical, evident, exhausting, expedient, expensive, extraordinary, fair, fantastic,
    fascinating, fashionable, fine, fitting, foolhardy, forbidden, fortunate, frightening, fruitless,
    frustrating, fun, funny, futile, generous, glorious, gratifying, great, gross, handy, harmful, hazardous,
    healthy, heartbreaking, heartening, heartwarming, helpful, hilarious, honest, honorable, honourable,
    hopeless, horrible, horrid, humiliating, hypocritical, ideal, illegal, illogical, illuminating, immaterial,
    immoral, imperative, implausible, impolite, impossible, impractical, impressive, improbable, improper,
    imprudent, inaccurate, incomprehensible, inconceivable, inconvenient, incorrect, incredible, indispensable,
    inefficient, inevitable, inexcusable, informative, insane, inspiring, instructive, insufficient, insulting,
    intolerable, intriguing, intuitive, ironic, irrational, irresponsible, irritating, kind, lawful, legal,
    legitimate, lovely, lucky, ludicrous, mandatory, meaningless, misleading, monstrous, naive, natural, neat,
    needful, needless, nice, notable, noteworthy, noticeable, obvious, odd, of importance, of interest, of note,
    of use, of value, offensive, ok, okay, optimal, outrageous, painful, paramount, pathetic, peculiar,
    permissible, permitted, pitiful, plain, plausible, pleasant, pleasing, pointless, polite, popular,
    practical, preferable, premature, preposterous, presumptuous, probable, problematic, proper, prudent,
    puzzling, queer, quick, realistic, reasonable, reassuring, refreshing, regrettable, relaxing, remarkable,
    rewarding, ridiculous, risky, routine, rude, sad, satisfactory, satisfying, scandalous, scary, selfish,
    senseless, sensible, shameful, shocking, shrewd, significant, silly, singular, smart, sorrowful, splendid,
    standard, straightforward, strange, stressful, striking, stupid, superfluous, sweet, tedious, tenable,
    terrible, terrifying, thrilling, time-consuming, tiresome, tiring, touching, tough, tragic, tricky,
    troubling, "true", typical, unacceptable, unadvisable, unbearable, unbelievable, uncomfortable,
    unconstitutional, undeniable, understandable, undesirable, unethical, unexpected, unfair, unfortunate,
    unhealthy, unimportant, unjust, unkind, unlawful, unlucky, unnatural, unpleasant, unrealistic, unreasonable,
    unreliable, unseemly, unsurprising, unthinkable, untrue, unwise, upsetting, urgent, vain, valid, valuable,
    vital, wasteful, weird, wicked, wonderful, worrisome, worrying, worth while, worthwhile]

STKADJ:
  description: More adjectives that take an indirect question.
  source: ruleit
  add: [apparent, arguable, certain, controversial, evident, indisputable, known, manifest, obvious,
    self-evident, undecided, undetermined, undisputed, unproven, unresolved]

STATN:
  description: More nouns that judge an action or a fact.
  source: ruleit
  add: [absurdity, accident, advantage, aim, bad thing, belief, blessing, bonus, breeze, bummer, burden,
    business, case, certainty, challenge, chore, coincidence, comfort, commonplace, consolation, contention,
    convention, conviction, crime, custom, delight, disappointment, disgrace, dream, duty, effort, error,
    exaggeration, experience, fact, fallacy, fashion, fault, feeling, folly, fun, goal, good thing, habit,
    hassle, honor, honour, hope, idea, illusion, impossibility, impression, insult, intention, interest, irony,
    joy, luck, luxury, madness, mercy, miracle, misconception, misfortune, mistake, must, mystery, myth, nature,
    necessity, news, nightmare, nonsense, nuisance, obligation, occurrence, offence, offense, opinion, outrage,
    overstatement, pain, pity, plan, pleasure, possibility, practice, priority, privilege, purpose, relief,
    requirement, responsibility, right, risk, routine, rule, satisfaction, scandal, secret, shame, shock, sin,
    stretch, struggle, surprise, task, temptation, thrill, tradition, tragedy, treat, truth, turn,
    understanding, understatement, view, violation, waste, wish, wonder]

RAISING_ADJECTIVE:
  description: Adjectives whose subject belongs to the infinitive after them, as in "it is likely to sell".
  source: ruleit
  inflect: none
  words: [about, apt, bound, certain, destined, doomed, due, going, gon, liable, likely, poised, set, supposed,
    sure, unlikely, wont]

CONTROL_ADJECTIVE:
  description: Adjectives whose subject does what the infinitive says, or is related to what follows "to".
  source: ruleit
  inflect: none
  words: [able, accessible, adjacent, afraid, akin, analogous, anxious, audible, available, central, close,
    closer, comparable, contrary, determined, eager, eligible, entitled, equal, equivalent, familiar, free,
    glad, happy, identical, immune, inferior, invisible, keen, loath, native, next, obliged, open, opposed,
    parallel, prepared, prior, prone, proportional, proud, ready, related, reluctant, resistant, sensitive,
    similar, slow, specific, subject, superior, susceptible, unable, unique, unrelated, unwilling, visible,
    vulnerable, willing]

TOUGH:
  description: Adjectives whose subject can be the missing object of their infinitive, as in "it is easy to read".
  source: ruleit
  inflect: adjective
  words: [awful, awkward, beautiful, boring, cheap, comfortable, convenient, costly, dangerous, delightful,
    difficult, dreadful, easy, enjoyable, expensive, fun, good, great, hard, horrible, impossible, interesting,
    lovely, nice, painful, pleasant, quick, safe, simple, straightforward, terrible, tough, tricky,
    uncomfortable, unpleasant, useful, wonderful]

DEGREE_ADJECTIVE:
  description: Adjectives after which "too ... to" still describes the situation, as in "it is too late to go".
  source: ruleit
  inflect: none
  words: [bad, dark, early, late, much, soon]

PARTICIPLE_IRREGULAR:
  description: Past participles that do not end in -ed.
  source: ruleit
  inflect: none
  words: [been, begun, borne, bought, broken, brought, built, caught, chosen, cut, done, drawn, driven, eaten,
    felt, forbidden, foreseen, forgotten, found, given, gone, got, grown, heard, held, hidden, hit, kept, known,
    laid, learnt, led, left, lost, made, meant, met, paid, proven, put, read, run, said, seen, sent, set, shot,
    shown, shut, sold, sought, spent, spoken, stolen, struck, sung, taken, taught, thought, thrown, told, torn,
    understood, won, worn, written]

LY_ADJECTIVE:
  description: Words in -ly that are not adverbs here.
  source: ruleit
  inflect: none
  words: [ally, apply, belly, chilly, costly, cowardly, daily, deadly, early, family, fly, friendly, holy,
    imply, italy, jelly, july, likely, lively, lonely, lovely, rely, reply, silly, smelly, supply, timely, ugly,
    unfriendly, unlikely, unseemly, wobbly]

WEATHER_ADJECTIVE:
  description: Adjectives that are said of the weather, and seldom of things.
  source: ruleit
  inflect: adjective
  words: [balmy, blustery, breezy, chilly, cloudy, drizzly, foggy, frosty, gusty, hazy, humid, misty, muggy,
    nippy, overcast, pitch black, pitch dark, rainy, showery, snowy, stormy, sultry, sunny, thundery, windy,
    wintry]

AMBIENT_ADJECTIVE:
  description: Adjectives that are said of the air or of a place, but of things too.
  source: ruleit
  inflect: adjective
  words: [boiling, bright, busy, cold, cool, crowded, damp, dark, dry, freezing, gloomy, hot, icy, light,
    lonely, mild, noisy, peaceful, quiet, stuffy, warm, wet]

AMBIENT_PLACE:
  description: What shows that an adjective is about the surroundings.
  source: ruleit
  inflect: none
  words: [at night, down here, down there, here, in here, in summer, in the summer, in the winter, in there,
    in winter, indoors, inside, out, out here, out there, outdoors, outside, this evening, this morning, today,
    tomorrow, tonight, up here, up there]

IDIOM_OPENING:
  description: Words that, with "it" after them, are a set phrase.
  source: ruleit
  inflect: none
  words: [a bad time of, a hard time of, as luck would have, by the look of, by the looks of, by the sound of,
    come to think of, for the fun of, for the hell of, from the look of, get right down to, how goes,
    let's face, made the best of, make the best of, on the face of, snap out of, the half of, the hang of,
    while i'm at, while we're at, while you're at]

TIME_NAME:
  description: Names of times, which need no article.
  source: ruleit
  inflect: none
  words: [afternoon, april, august, autumn, bedtime, christmas, dawn, daybreak, daylight, daytime, december,
    dinnertime, dusk, easter, evening, february, friday, halloween, january, july, june, lunchtime, march,
    midday, midnight, midsummer, monday, morning, night, nightfall, nighttime, noon, november, october,
    saturday, september, spring, springtime, summer, summertime, sunday, sunrise, sunset, teatime, thanksgiving,
    thursday, tuesday, twilight, wednesday, winter, wintertime]

FACT_NOUN:
  description: Nouns that take a that-clause, which is then seldom a relative clause.
  source: ruleit
  inflect: noun
  words: [accident, belief, case, certainty, coincidence, contention, conviction, disgrace, fact, good thing,
    hope, impression, irony, mercy, miracle, misconception, myth, opinion, outrage, pity, possibility, relief,
    scandal, secret, shame, surprise, tragedy, truism, understanding, view, wish, wonder]

TIME_UNIT:
  description: Stretches of time.
  source: ruleit
  inflect: noun
  words: [afternoon, age, century, day, decade, eternity, evening, fortnight, generation, hour, instant,
    lifetime, minute, moment, month, morning, night, season, second, summer, time, week, weekend, while, winter,
    year]

DISTANCE_UNIT:
  description: Measures of the way to a place.
  source: ruleit
  inflect: noun
  words: [block, distance, drive, hike, kilometer, kilometre, km, mile, ride, walk, yard]

COST_NOUN:
  description: What doing something takes.
  source: ruleit
  inflect: noun
  words: [bit, courage, determination, discipline, effort, energy, guts, imagination, lot, lots, money, nerve,
    patience, practice, skill, strength, talent, work]

NUMBER_WORD:
  description: Numbers in words.
  source: ruleit
  inflect: none
  words: [eight, eleven, fifteen, fifty, five, forty, four, half, hundred, nine, one, quarter, seven, six,
    sixty, ten, thirty, thousand, three, twelve, twenty, two]

APPROXIMATOR:
  description: What can stand before a time or a number.
  source: ruleit
  inflect: none
  words: [about, after, almost, around, broad, close to, early, getting on for, just after, late, like, mid,
    near, nearly, over, past, under]

VERDICT_ADJECTIVE:
  description: Adjectives that are said of a statement or of an event far more than of a thing.
  source: ruleit
  inflect: none
  words: [all right, alright, amazing, awesome, cool, crazy, embarrassing, fair, fine, funny, illegal,
    impossible, ironic, mandatory, necessary, normal, obvious, odd, ok, okay, possible, ridiculous, sad,
    strange, "true", unfair, weird, wrong]
