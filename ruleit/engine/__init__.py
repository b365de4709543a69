"""Matching: every pattern denotes a set of tokens, held as a bit set over a batch."""
