# Czech predicates that take no subject, or none in particular. They are matched by lemma, so one entry covers
# every tense and the negation.
version: 1

WEATHER:
  description: Verbs of weather and nature, which have no subject.
  source: Veselovská et al. 2012, section 6.1, extended
  inflect: lemma
  words: [pršet, zapršet, sněžit, nasněžit, chumelit, mrholit, poprchávat, mžít, lít, mrznout, přituhovat, tát, hřmít,
    zahřmět, hřmět, blýskat, svítat, foukat]

WEATHER_REFLEXIVE:
  description: Verbs of weather and daylight that go with "se".
  source: Veselovská et al. 2012, section 6.1, extended
  inflect: lemma
  words: [oteplovat, oteplit, ochlazovat, ochladit, stmívat, setmět, smrákat, šeřit, rozednívat, rozednít, vyjasnit,
    vyjasňovat, zatáhnout, rozpršet, připozdívat, schylovat]

IMPERSONAL_REFLEXIVE:
  description: Verbs that with "se" have no subject, or a clause in its place.
  source: Veselovská et al. 2012, section 6.1, extended
  inflect: lemma
  words: [zdát, dařit, podařit, dít, stýskat, chtít, rozumět]

IMPERSONAL:
  description: Verbs that have no subject unless one is written, as "záleží na".
  source: Veselovská et al. 2012, section 6.1, extended
  inflect: lemma
  words: [záležet]

ABOUT_VERB:
  description: Verbs that with "o" mean "it is a matter of".
  source: Veselovská et al. 2012, section 6.1, extended
  inflect: lemma
  words: [jít, běžet, kráčet]

ABOUT_REFLEXIVE:
  description: The same, with "se".
  source: Veselovská et al. 2012, section 6.1
  inflect: lemma
  words: [jednat]

OCCURRING:
  description: Verbs that with "k" or "na" mean "there occurs" or "it comes to".
  source: ruleit
  inflect: lemma
  words: [dojít, docházet]

QUANTITY_VERB:
  description: Verbs whose only participant can stand in the genitive.
  source: ruleit
  inflect: lemma
  words: [přibýt, přibývat, ubýt, ubývat, dostávat, zbýt, zbývat]

POSSIBLE:
  description: Modal verbs that have no personal use.
  source: Veselovská et al. 2012, section 6.1
  inflect: lemma
  words: [lze, nelze, netřeba]

SUFFICING:
  description: Verbs that are impersonal when an infinitive or a clause follows.
  source: ruleit
  inflect: lemma
  words: [stačit, postačit, zbývat, zbýt, vadit, vyplývat, vyplynout, hrozit, platit, následovat]

PERCEIVING:
  description: Infinitives that with "být" mean "one can see, hear, feel".
  source: Veselovská et al. 2012, section 6.1, extended
  inflect: lemma
  words: [vidět, slyšet, cítit, znát, poznat, rozumět]

MODAL_PREDICATE:
  description: Predicates of possibility and need.
  source: Veselovská et al. 2012, section 6.1, extended
  inflect: none
  words: [možné, možno, nemožné, nutné, nutno, třeba, potřeba, zapotřebí, nezbytné, záhodno, radno, dlužno]

AMBIENT:
  description: Predicates of weather, time and feeling, as in "je zima" and "je mi líto".
  source: ruleit
  inflect: none
  words: [zima, teplo, horko, vedro, chladno, dusno, sucho, mokro, tma, šero, světlo, ticho, jasno, zataženo, oblačno,
    slunečno, větrno, hezky, krásně, ošklivo, pozdě, brzy, poledne, půlnoc, ráno, večer, líto, smutno, dobře, špatně,
    zle, lépe, líp, hůř, škoda]

PHASE_OR_MODAL:
  description: Verbs that pass on the subject of their infinitive, or its lack of one.
  source: ruleit
  inflect: lemma
  words: [moci, moct, muset, mít, smět, začít, začínat, přestat, přestávat]

SET_PHRASE:
  description: Words that make a subjectless set phrase with "být", as "není divu".
  source: ruleit
  inflect: none
  words: [divu, zač, pochyb, zbytí, vyhnutí]
