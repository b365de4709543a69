"""Turns CoNLL-U treebanks into the file that `spacy train` reads.

Usage: python training/prepare_treebank.py [--augment] OUTPUT.spacy TREEBANK.conllu.gz ...
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

import spacy
from spacy.tokens import Doc, DocBin

from ruleit.analysis.tokeniser import plain
from ruleit.files import open_text
from ruleit.formats import conllu
from ruleit.language.compiler import load_rules
from ruleit.language.inflection import forms_of
from ruleit.language.wordlists import WordList

LOWER_CASE_SHARE = 0.05
REGULAR_FORMS = {"VB": "", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
PARTICIPLE = "VERB VBN Tense=Past|VerbForm=Part|Voice=Pass"


class Word(NamedTuple):
    form: str
    lemma: str
    tag: str  # the universal tag, the Penn tag and the features: one tagger learns all three
    head: int
    dep: str


Tree = list[Word]


def read_trees(path: str) -> Iterator[Tree]:
    with open_text(path) as stream:
        for sentence in conllu.read_sentences(stream, path):
            yield [
                Word(
                    plain(row[conllu.FORM]),
                    plain(row[conllu.LEMMA]),
                    " ".join(row[conllu.UPOS : conllu.HEAD]),
                    head,
                    row[conllu.DEPREL],
                )
                for row, head in zip(sentence.words, sentence.heads(), strict=True)
            ]


def phrase(tree: Tree, top: int, dep: str) -> Tree:
    """The subtree of `top`, as a tree of its own."""
    members = {top}
    while more := {at for at, word in enumerate(tree) if word.head in members} - members:
        members |= more
    order = sorted(members)
    return [
        tree[at]._replace(head=-1, dep=dep) if at == top else tree[at]._replace(head=order.index(tree[at].head))
        for at in order
    ]


def joined(phrases: Sequence[Tree]) -> Tree:
    """The phrases in a row, each under the one that is the root."""
    tree: Tree = []
    for each in phrases:
        tree += [word._replace(head=word.head + len(tree) if word.head >= 0 else -1) for word in each]
    root = next(at for at, word in enumerate(tree) if word.dep == "root")
    return [word._replace(head=root) if word.head < 0 and at != root else word for at, word in enumerate(tree)]


def impersonal_passives(trees: Sequence[Tree], chance: random.Random) -> Iterator[Tree]:
    """Recasts "X says that S" as "It is said by Y that S".

    The treebanks have almost none of these, and without them the parser hangs the clause on Y.
    """
    participles = {word.lemma: word.form.lower() for tree in trees for word in tree if word.tag == PARTICIPLE}
    agents = [phrase(tree, at, word.dep) for tree in trees for at, word in enumerate(tree) if word.dep == "obl:agent"]
    agents = [agent for agent in agents if len(agent) <= 6]
    auxiliaries = [
        w._replace(head=-1) for tree in trees for w in tree if w.dep == "aux:pass" and w.form in ("is", "was")
    ]
    adverbs = [
        w._replace(head=-1)
        for t in trees
        for w in t
        if w.dep == "advmod" and w.form.islower() and t[w.head].tag == PARTICIPLE
    ]
    it = Word("It", "it", "PRON PRP Case=Nom|Gender=Neut|Number=Sing|Person=3|PronType=Prs", -1, "expl")
    stop = Word(".", ".", "PUNCT . _", -1, "punct")
    for tree in trees:
        for at, word in enumerate(tree):
            if word.dep == "ccomp" and (verb := tree[word.head].lemma) in participles:
                clause = phrase(tree, at, "csubj:pass")
                if clause[0].form == "that" and clause[0].dep == "mark" and len(clause) <= 20:
                    yield joined(
                        [
                            [it, chance.choice(auxiliaries)],
                            [chance.choice(adverbs)] if chance.random() < 0.3 else [],
                            [Word(participles[verb], verb, PARTICIPLE, -1, "root")],
                            chance.choice(agents) if chance.random() < 0.7 else [],
                            clause,
                            [stop],
                        ]
                    )


def weather_clauses(trees: Sequence[Tree], chance: random.Random) -> Iterator[Tree]:
    """Puts a weather verb in place of a verb with no complement, in short sentences.

    The treebanks know "rain" and "snow" only as nouns, so the parser would read "began to rain" as "went to town".
    """
    verbs = [entry.text for entry in cast(WordList, load_rules("english").names["PLAIN_WV"]).entries]
    for tree in (tree for tree in trees if len(tree) <= 20):
        for at, word in enumerate(tree):
            below = [each for each in tree if each.head == at]
            pos, tag, _ = word.tag.split(" ")
            is_bare = not any(each.dep.startswith(("obj", "iobj", "ccomp", "xcomp", "compound")) for each in below)
            fits = word.dep == "xcomp" or any(each.lemma == "it" and each.dep == "nsubj" for each in below)
            if pos == "VERB" and tag in REGULAR_FORMS and is_bare and fits and "Pass" not in word.tag:
                verb = chance.choice(verbs)
                [form] = next(each for each in forms_of(verb, "verb") if each[0].endswith(REGULAR_FORMS[tag]))
                yield [*tree[:at], word._replace(form=form, lemma=verb), *tree[at + 1 :]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--augment",
        action="store_true",
        help="for training data: add passives and weather, and lower some sentences' case",
    )
    parser.add_argument("output")
    parser.add_argument("treebanks", nargs="+")
    arguments = parser.parse_args()
    trees = [tree for path in arguments.treebanks for tree in read_trees(path) if tree]
    chance = random.Random(0)
    if arguments.augment:
        trees += [*impersonal_passives(trees, chance), *weather_clauses(trees, chance)]
    vocab, docs = spacy.blank("en").vocab, DocBin()
    for tree in trees:
        is_lowered = arguments.augment and chance.random() < LOWER_CASE_SHARE
        docs.add(
            Doc(
                vocab,
                words=[word.form.lower() if is_lowered else word.form for word in tree],
                lemmas=[word.lemma for word in tree],
                tags=[word.tag for word in tree],
                heads=[at if word.head < 0 else word.head for at, word in enumerate(tree)],
                deps=["ROOT" if word.head < 0 else word.dep for word in tree],
            )
        )
    docs.to_disk(arguments.output)
    print(f"{len(trees):,} sentences: {arguments.output}")


if __name__ == "__main__":
    main()
