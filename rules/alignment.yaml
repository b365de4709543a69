# How the verbs of a sentence are paired with those of its translation. docs/czech.md describes the method.

verbal: [VERB, AUX]

# Two words count as the same name, number or loanword if they share this many first letters, accents aside.
stem_letters: 4

weights:
  # Added where the two clauses agree, and taken off where they differ.
  relation: 1.0
  finite: 1.0
  tense: 0.4
  copula: 0.5
  passive: 0.2
  object: 0.3
  complement: 0.5
  # For each shared stem, up to three.
  shared_stem: 1.5
  # Taken off for the whole length of the sentence between the two verbs.
  distance: 5.0

# Verbs that are less alike than this are not paired.
least_likeness: 1.0
