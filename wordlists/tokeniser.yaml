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
  "—": "--"
  "…": "..."
apostrophes: "’‘´ʼ′"
quotes: "“”„«»"

# "its" is a misspelt "it's" where a possessive cannot stand.
missing_apostrophe:
  word: its
  # ... directly before one of these,
  before: [a, an, the, my, your, his, her, our, their, been, not, never, no, because, like, about, in, at,
    for, from, up to, going to, gonna, got, getting, raining, snowing, too, so, all, just, really, probably,
    actually, definitely, ok, okay, that, this, what, how, something, nothing, me, you, supposed, kinda]
  # ... or before one of these predicates and then a word of `then`.
  predicates: [hard, harder, easy, easier, difficult, important, possible, impossible, good, better, best,
    nice, great, fun, safe, bad, fine, normal, true, clear, obvious, likely, unlikely, necessary, odd, strange,
    weird, funny, sad, cheaper, illegal, wrong, useless, pointless, interesting, amazing]
  degrees: [very, quite, pretty, much, more, also, always, still]
  then: [to, that, for, if, when, how]
  # ... or in these phrases.
  phrases: [time to, worth it, worth a]
