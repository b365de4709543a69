# How `evaluate --scheme` groups the kinds. A decision that names no kind goes to its label's first class here.
# Each of `binary` is a paper's two-way question: the classes that count as its positive side.
binary:
  classes:
    pleonastic: [extraposition, impersonal, cleft, prop, idiom]
    referential: [nominal, clausal, proaction, cataphoric, topic]
  binary: {}

# Evans 2001. `train` reads this too, so each class is named for a kind or a label.
evans:
  classes:
    nominal: [nominal]
    clausal: [clausal]
    proaction: [proaction]
    cataphoric: [cataphoric]
    topic: [topic]
    pleonastic: [extraposition, impersonal, cleft, prop]
    idiom: [idiom]
  binary:
    not nominal: [clausal, proaction, cataphoric, topic, pleonastic, idiom]

# Wood 2008, chapter 2. The kind extraposition spans his ii and iii.
wood:
  classes:
    Y: [nominal, clausal, proaction, cataphoric, topic]
    ii+iii: [extraposition, cleft]
    i: [impersonal]
    iv: [prop]
    v: [idiom]
  binary:
    N: [i, ii+iii, iv, v]

# Veselovská et al. 2012, as section 4.3 counts and section 5 finds them in the Prague Czech-English treebank.
pcedt:
  classes:
    anaphoric: [nominal, clausal, proaction, cataphoric]
    non-anaphoric: [topic]
    pleonastic: [extraposition, impersonal, cleft, prop, idiom]
  binary:
    NON-ANAPH+PLEO: [non-anaphoric, pleonastic]
    PLEO: [pleonastic]
