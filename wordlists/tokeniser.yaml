# What the tokeniser and the sentence splitter know of English. The tokens follow Universal Dependencies.

# A full stop after one of these belongs to the word, and ends no sentence. Any letter case.
abbreviations: [mr, mrs, ms, messrs, mme, mlle, dr, prof, rev, hon, st, mt, jr, sr, gen, gov, sen, rep, col,
  capt, lt, sgt, fig, figs, eq, vol, pp, ch, vs, cf, viz, al, approx, dept, jan, feb, aug, sept, oct, nov, dec]

# Split from the end of a word.
clitics: ["n't", "'s", "'re", "'ve", "'ll", "'d", "'m"]

# Words that are several tokens. A hyphen marks each cut.
fused: [can-not, gon-na, wan-na, got-ta, du-nno, out-ta, do-nt, does-nt, did-nt, is-nt, was-nt, are-nt, were-nt,
  has-nt, have-nt, had-nt, would-nt, could-nt, should-nt, ca-nt, ai-nt, that-s, what-s, i-m, i-ve, it-ll]

# Tokens that rules and the parser see in one spelling.
spellings:
  nt: "n't"
  "``": '"'
  "''": '"'
  "`": "'"
  "–": "-"
  "\u2010": "-"
  "\u2011": "-"  # the non-breaking hyphen
  "—": "--"
  "…": "..."
apostrophes: "’‘´ʼ′‛＇\x92"  # the last is Windows's ’, misread as Latin-1
quotes: "“”„«»"

# "its" is a misspelt "it's" where a possessive cannot stand.
missing_apostrophe:
  word: its
  # ... directly before one of these,
  before: [a, an, the, my, your, his, her, our, their, been, not, never, no, because, like, about, in, at,
    for, from, up to, going to, gonna, got, getting, raining, snowing, too, so, all, just, really, probably,
    actually, definitely, ok, okay, that, this, what, how, something, nothing, me, you, supposed, kinda,
    on, by, with, of, to, as, such, some, another, enough, there, here, where, why, who, when, anything, everything,
    gone, gotten, become, done, called, kind of, sort of, us, him, them]
  # ... or before one of these predicates and then a word of `then`.
  predicates: [hard, harder, easy, easier, difficult, important, possible, impossible, good, better, best,
    nice, great, fun, safe, bad, fine, normal, true, clear, obvious, likely, unlikely, necessary, odd, strange,
    weird, funny, sad, cheaper, illegal, wrong, useless, pointless, interesting, amazing, unclear, dangerous, tempting,
    wise, lucky, ironic, worthwhile, essential, vital, common, rare, rude, cool, tough, said, known]
  degrees: [very, quite, pretty, much, more, also, always, still, only, now, often, usually, certainly]
  then: [to, that, for, if, when, how]
  # ... or in these phrases.
  phrases: [time to, worth it, worth a, worth the, worth noting, still a, still the, also a, also the, always a,
    always the, only a, only the, quite a, now a, more of, more like, one of, one thing]
  # But a possessive does stand before these.
  never: [in vivo, in vitro, in situ, in utero, in silico, best to, on going, by product, by products, to do,
    a priori, just cause, just reward, just deserts, all time, at risk, in house, for profit]
