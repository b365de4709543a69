# English words that the Czech rules look for in the aligned sentence.
version: 1

HE_OR_SHE:
  description: Subjects that always refer, and that Czech leaves out unless they are stressed.
  source: Veselovská et al. 2012, section 7
  inflect: none
  words: [he, she]
