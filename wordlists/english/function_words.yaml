# The closed classes. Rules that use these in place of tags run under every analyser.
version: 1

BE:
  description: The forms of "be".
  source: ruleit
  inflect: verb
  words: [be]

HAVE:
  description: The forms of "have".
  source: ruleit
  inflect: verb
  words: [have]

DO:
  description: The forms of "do".
  source: ruleit
  inflect: verb
  words: [do]

MODAL:
  description: Modal auxiliaries, with the stems that "can't", "won't" and "shan't" leave.
  source: ruleit
  inflect: none
  words: [can, could, may, might, must, shall, should, will, would, "'ll", "'d", ca, wo, sha, ought to]

NOT:
  description: The negation.
  source: ruleit
  inflect: none
  words: [not, "n't"]

PREP:
  description: Prepositions that take no clause, so that an "it" after one is its object.
  source: ruleit, after the prepositional words of Paice & Husk 1987
  inflect: none
  words: [about, above, across, against, along, alongside, amid, among, around, at, behind, below, beneath, beside,
    between, beyond, by, despite, during, from, in, inside, into, near, of, off, on, onto, outside, over, past,
    through, throughout, to, toward, towards, under, underneath, upon, via, with, within, without]

ARTICLE:
  description: The articles.
  source: ruleit
  inflect: none
  words: [a, an, the]

POSSESSIVE:
  description: Possessive determiners.
  source: ruleit
  inflect: none
  words: [my, your, his, her, its, our, their, thy]

QUANTIFIER:
  description: Other determiners.
  source: ruleit
  inflect: none
  words: [this, these, those, some, any, no, every, each, another, many, most, several, all, both, such, few]

SUBJECT_PRONOUN:
  description: Words that can only start a clause, or nearly so.
  source: ruleit
  inflect: none
  words: [i, you, he, she, it, we, they, there, nobody, everyone, everybody, someone, somebody, no one]

OBJECT_PRONOUN:
  description: Pronouns for people, as objects.
  source: ruleit
  inflect: none
  words: [me, you, him, her, us, them]

WH:
  description: Words that open an indirect question.
  source: ruleit
  inflect: none
  words: [whether, what, who, whom, whose, which, why, how, where]

SUBORDINATOR:
  description: Words that open an adverbial clause.
  source: ruleit
  inflect: none
  words: [after, although, as, because, before, cause, if, once, since, though, till, unless, until, when, whenever,
    whereas, while, whilst]

COORDINATOR:
  description: Words that join clauses.
  source: ruleit
  inflect: none
  words: [and, but, or, nor]

HEDGE:
  description: Negations and adverbs that can stand between "it", its verb and its predicate.
  source: ruleit
  inflect: none
  words: [not, "n't", never, also, always, almost, already, again, altogether, at all, at least, at first, at once,
    at present, at times, after all, a bit, a little, a lot, awfully, by no means, certainly, clearly, damn, doubtless,
    equally, especially, even, ever, extremely, fairly, far, for example, for instance, furthermore, generally, hardly,
    hence, highly, however, in fact, in general, indeed, just, kind of, kinda, least, less, long, maybe, more, moreover,
    most, much, neither, nevertheless, no doubt, no longer, nonetheless, now, of course, often, only, perhaps, pretty,
    probably, quite, rather, really, scarcely, seldom, simply, so, somehow, sometimes, somewhat, soon, sort of, still,
    super, sure, surely, then, therefore, thus, usually, very, way, well, yet]
