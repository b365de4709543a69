# The lists of Wood 2008, appendix C, under his names and with his words, and those of the rule-based papers.
version: 1

BEING:
  description: Verbs of being.
  source: Wood 2008, C.1
  inflect: verb
  words: [be, look, remain, get, stay, become]

COGV:
  description: Cognitive verbs, as in "it is believed that".
  source: Wood 2008, C.2, after Lappin & Leass 1994 and Paice & Husk 1987
  inflect: verb
  words: [recommend, think, believe, know, anticipate, assume, expect, wonder, doubt, question, understand]

MODALADJ:
  description: Modal adjectives, as in "it is necessary that" and "it is easy for them to".
  source: Wood 2008, C.3, after Lappin & Leass 1994
  inflect: adjective
  words: [necessary, possible, certain, likely, important, good, useful, advisable, convenient, sufficient,
    economical, easy, desirable, difficult, legal, fortunate]

MV:
  description: Modal verbs, as in "it seems that".
  source: Wood 2008, C.4
  inflect: verb
  words: [look, seem, appear, happen]

STKADJ:
  description: State-of-knowledge adjectives, as in "it is unclear whether".
  source: Wood 2008, C.5, from Paice & Husk 1987
  inflect: adjective
  words: [debatable, questionable, uncertain, clear, doubtful, dubious, unclear, unknown]

STATADJ:
  description: Status adjectives, as in "it is important to" and "it is surprising that".
  source: Wood 2008, C.6, from Paice & Husk 1987
  inflect: adjective
  words: [abnormal, advantageous, advisable, amazing, astonishing, bad, beneficial, best, common, correct,
    customary, dangerous, difficult, disappointing, easier, easiest, easy, exciting, faster, fastest, feasible,
    foolish, good, hard, harder, hardest, idle, important, impossibility, impracticable, inadvisable,
    inappropriate, incumbent, infeasible, intended, interesting, irrelevant, justified, logical, necessary, normal,
    obligatory, possible, practicable, preferred, profitable, rare, rarer, rarest, rational, relevant, remains,
    right, safe, safer, safest, shock, simple, simpler, startling, sufficient, surprising, tempting, traditional,
    trivial, uncommon, unhelpful, unnecessary, unsafe, unscientific, unusual, useful, useless, usual, wise, wiser,
    wisest, wrong]

STATN:
  description: Status nouns, as in "it is our policy to".
  source: Wood 2008, C.7, after Paice & Husk 1987
  inflect: noun
  words: [job, policy, truism, problem]

WV:
  description: Weather verbs.
  source: Wood 2008, C.8, from Levin 1993
  inflect: verb
  words: [blow, clear, drizzle, fog, freeze, gust, hail, howl, lightning, mist, mizzle, pelt, pour, precipitate,
    rain, roar, shower, sleet, snow, spit, spot, sprinkle, storm, swelter, teem, thaw, thunder]
