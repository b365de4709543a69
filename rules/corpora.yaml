# Kinds that a corpus does not mark: there, such an "it" is labelled referential, or is labelled at random.
# A rule of such a kind is not counted on that corpus, and in training the rule's label stands.
# A document of labelled data can say the same for itself, in its field `unmarked`.
ewt: [prop, idiom]
craft: [prop, idiom]
partut: [prop, idiom]
wescience: [idiom]
erg: [idiom]
# Labelled by a model that learnt from the corpora above.
novels: [prop, idiom]
oanc-technical: [prop, idiom]
oanc-written: [prop, idiom]
onestop: [prop, idiom]
