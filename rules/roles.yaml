# How dependency labels become roles. docs/roles.md describes the normal form.
# A label that is not listed is looked up again without its subtype (nmod:poss as nmod), then has no role.

roles: [subject, object, predicate, clause, infinitive, gerund, relative, adverbial, modifier, marker,
  auxiliary, particle, preposition, conjunct, aligned]

labels:
  subject: [nsubj, nsubjpass]
  object: [obj, iobj, dobj, dative]
  predicate: [acomp, attr, oprd]
  clause: [ccomp, csubj, csubjpass, xcomp, acl]
  relative: ["acl:relcl", "advcl:relcl", relcl]
  adverbial: [advcl, advmod, obl, npadvmod, neg, prep, agent]
  modifier: [amod, nmod, nummod, compound, det, predet, poss, appos, quantmod, flat]
  marker: [mark]
  auxiliary: [aux, auxpass]
  particle: ["compound:prt", prt, "expl:pv", "expl:pass", "expl:impers"]
  preposition: [case]
  conjunct: [conj]

# Labels with a part in reshaping the tree.
copula: [cop]
expletive: [expl]
open_complement: [xcomp]
closed_complement: [ccomp]
clausal_subject: [csubj, csubjpass]
heading_preposition: [prep, agent, dative]
object_of_preposition: [pobj, pcomp]
# Not csubj:pass, which parsers also give to the clause of "it seems that".
passive: ["aux:pass", "nsubj:pass", auxpass, nsubjpass]
# What Universal Dependencies hangs on a predicate but belongs to its copula.
clause_level: [nsubj, expl, csubj, aux, mark, advcl, ccomp, parataxis, discourse, vocative, cc, punct]

# Labels that only spaCy's English scheme has.
spacy_scheme: [dobj, pobj, prep, attr, acomp, nsubjpass, auxpass, relcl, poss, neg]

# What tells the kinds of clause apart.
verbal: [VERB, AUX]
nominal: [NOUN, PROPN, PRON, NUM]
infinitive_markers: [to, na, ta]
complementisers: [that, whether]
gerund_tags: [VBG]
bare_verb_tags: [VB, VBG, VBN]
