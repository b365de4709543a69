# What the substitution counts of the `nada` systems need. A model keeps its own copy of the result.
version: 1

SUBSTITUTE:
  description: Pronouns that always refer, so that a context which they fill takes a referential "it" too.
  source: ruleit
  inflect: none
  words: [they, them]

AGREEING:
  description: Verbs that agree by more than an -s. All the forms in the list of the same name count as one.
  source: ruleit
  inflect: none
  words: [be, have, do]
