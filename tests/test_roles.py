"""Both tree schemes give one normal form. Each word is written `form/UPOS/TAG/head/label`."""

import pytest

from ruleit.analysis.occurrence import Annotation
from ruleit.analysis.roles import normalise


def roles(tree):
    rows = [word.split("/") for word in tree.split()]
    words = [row[0] for row in rows]
    tokens = [Annotation("", pos, tag, "", label) for _, pos, tag, _, label in rows]
    edges = normalise(words, tokens, [int(row[3]) - 1 for row in rows])
    return {f"{words[dependent]} {role} {words[head]}" for dependent, role, head in edges}


@pytest.mark.parametrize(
    ("universal", "spacy", "expected"),
    [
        (
            "It/PRON/PRP/3/expl is/AUX/VBZ/3/cop hard/ADJ/JJ/0/root to/PART/TO/5/mark tell/VERB/VB/3/csubj",
            "It/PRON/PRP/2/nsubj is/AUX/VBZ/0/ROOT hard/ADJ/JJ/2/acomp to/PART/TO/5/aux tell/VERB/VB/3/xcomp",
            "It subject is, hard predicate is, tell infinitive is, to marker tell, is root is",
        ),
        (
            "Make/VERB/VB/0/root it/PRON/PRP/1/expl hard/ADJ/JJ/1/xcomp to/PART/TO/5/mark go/VERB/VB/1/ccomp",
            "Make/VERB/VB/0/ROOT it/PRON/PRP/3/nsubj hard/ADJ/JJ/1/ccomp to/PART/TO/5/aux go/VERB/VB/3/advcl",
            "it object Make, hard predicate Make, go infinitive Make",
        ),
        (
            "Sit/VERB/VB/0/root on/ADP/IN/3/case it/PRON/PRP/1/obl",
            "Sit/VERB/VB/0/ROOT on/ADP/IN/1/prep it/PRON/PRP/2/pobj",
            "it adverbial Sit, on preposition it",
        ),
        (
            "to/PART/TO/2/mark work/VERB/VB/0/root with/ADP/IN/2/obl",
            "to/PART/TO/2/aux work/VERB/VB/0/ROOT with/ADP/IN/2/prep",
            "with preposition work",
        ),
        (
            "It/PRON/PRP/2/nsubj froze/VERB/VBD/0/root and/CCONJ/CC/4/cc broke/VERB/VBD/2/conj",
            "It/PRON/PRP/2/nsubj froze/VERB/VBD/0/ROOT and/CCONJ/CC/2/cc broke/VERB/VBD/2/conj",
            "It subject froze, It subject broke, broke conjunct froze",
        ),
        (
            "It/PRON/PRP/3/expl is/AUX/VBZ/3/aux:pass said/VERB/VBN/0/root "
            "he/PRON/PRP/5/nsubj left/VERB/VBD/3/csubj:pass",
            "It/PRON/PRP/3/nsubjpass is/AUX/VBZ/3/auxpass said/VERB/VBN/0/ROOT "
            "he/PRON/PRP/5/nsubj left/VERB/VBD/3/ccomp",
            "It subject said, said passive said, left clause said, is auxiliary said",
        ),
        (
            "It/PRON/PRP/3/expl was/AUX/VBD/3/cop Ann/PROPN/NNP/0/root who/PRON/WP/5/nsubj rang/VERB/VBD/3/advcl:relcl",
            "It/PRON/PRP/2/nsubj was/AUX/VBD/0/ROOT Ann/PROPN/NNP/2/attr who/PRON/WP/5/nsubj rang/VERB/VBD/3/relcl",
            "It subject was, Ann predicate was, rang relative was",
        ),
        (
            "It/PRON/PRP/2/nsubj kept/VERB/VBD/0/root snowing/VERB/VBG/2/xcomp",
            "It/PRON/PRP/2/nsubj kept/VERB/VBD/0/ROOT snowing/VERB/VBG/2/xcomp",
            "It subject kept, snowing gerund kept",
        ),
        (
            "Let/VERB/VB/0/root it/PRON/PRP/1/obj freeze/VERB/VB/1/xcomp",
            "Let/VERB/VB/0/ROOT it/PRON/PRP/3/nsubj freeze/VERB/VB/1/ccomp",
            "it object Let, freeze infinitive Let",
        ),
    ],
)
def test_both_schemes_give_these_roles(universal, spacy, expected):
    assert set(expected.split(", ")) <= roles(universal) & roles(spacy)


def test_an_expletive_looks_like_any_other_subject():
    tree = "It/PRON/PRP/2/{} rains/VERB/VBZ/0/root"
    assert roles(tree.format("expl")) == roles(tree.format("nsubj"))
