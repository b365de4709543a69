"""Fuzzes one reader with atheris: `python tests/fuzz/fuzz.py TARGET [libFuzzer options]`.

A target may refuse its input with a RuleitError. Any other exception, or a failed assertion, is a finding.
"""

import io
import logging
import random
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ruleit"], enable_loader_override=False):
    from ruleit.classifier import Classifier
    from ruleit.confidence import parse_measures
    from ruleit.errors import RuleitError
    from ruleit.formats.inputs import read_passages
    from ruleit.formats.labelled import read_labelled
    from ruleit.formats.writers import write_conllu, write_table, write_tsv
    from ruleit.language.wordlists import read_word_lists

PIECE = re.compile(rb'(?:"[^"\n]*"|\w+|.) *', re.DOTALL)
SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)

RULES = """list MURK: adjective = "foggy", "pitch dark"
let LINK = BE ("not" | /ly$/i)*
rule murk: prop
  match IT LINK adj:MURK ...(0-8, no PUNCT) "to"{1,2} $ within 25
  unless ^ "too" adj
  yes "[It] is foggy."
rule tree: nominal before murk
  where IT is subject of link:BE through COGV
  where link has (predicate | clause) (ADJ & ![tag=VBN|VBG] that has no object) after IT or link is passive
  where IT is not first in paragraph and previous sentence has no "rain"
feature any
  match NP? IT ASIDE
"""
DECLARATIONS = 'use "none" lists\ntarget THERE = "there"\nlabel here: near, far\nrule a: far match THERE\ndisable a\n'
CONLLU = """# newdoc id = d
# text = It's hard to tell.
1-2\tIt's\t_\t_\t_\t_\t_\t_\t_\t_
1\tIt\tit\tPRON\tPRP\t_\t3\texpl\t_\t_
2\t's\tbe\tAUX\tVBZ\tNumber=Sing\t3\tcop\t_\t_
3\thard\thard\tADJ\tJJ\t_\t0\troot\t_\t_
4\tto\tto\tPART\tTO\t_\t5\tmark\t_\t_
5\ttell\ttell\tVERB\tVB\t_\t3\tcsubj\t_\tSpaceAfter=No
5.1\tit\t_\t_\t_\t_\t_\t_\t5:obj\t_

# newpar
1\tit\t_\t_\t_\t_\t_\t_\t_\t_
"""
TEXT = "# It\r\n\r\n“Its a **fog**,” said Dr. Li… it’s www.it.com 😀 <b>IT</b> isn't 1.5! - it"
LABELLED = (
    '{"id": 1, "version": 1, "corpus": "c", "unmarked": ["prop"], "text": "It is.", '
    '"its": [{"start": 0, "end": 2, "label": "pleonastic", "kinds": ["prop"], "probability": 0.5}]}\n'
)
TABLE = 'Title\nid;text;n\r\n1;"It is ""foggy"";\nit";2\n2;it\t, |;\n'
WORD_LISTS = "version: 1\nMURK:\n  inflect: verb\n  source: &a own\n  words: [fog, 'mist up']\nBE:\n  add:\n  - no\n"
CONFIDENCE = (
    "version: 1\nanalysers:\n  words:\n    data: [c]\n    rules:\n      murk: {correct: 1, decisions: 2, "
    "kind_correct: 0, kind_decisions: 0, rule_hash: a, context_hash: b}\n"
)


def saved(name, data):
    (FOLDER / name).write_bytes(data)
    return str(FOLDER / name)


def rules_alone(data):
    return Classifier(saved("fuzzed.rules", data), "words", fallback=False)


CLASSIFIER = rules_alone(RULES.encode())
PROBES = list(read_passages([saved("probe.conllu", CONLLU.encode()), saved("probe.txt", TEXT.encode())]))


def decided(data, form):
    results = list(CLASSIFIER.decide(read_passages([saved("input", data)], form)))
    write_table(results, table := io.StringIO())
    write_tsv(results, tsv := io.StringIO())
    assert "\x1b" not in table.getvalue()
    assert len(tsv.getvalue().splitlines()) == 1 + sum(len(decisions) for _, decisions in results)
    return results


def rules(data):
    list(rules_alone(data).decide(PROBES))


def text(data):
    for passage, decisions in decided(data, "text"):
        for each in decisions:
            assert passage.text[each.start - passage.offset : each.end - passage.offset] == each.text
            assert each.sentence[each.sentence_start :].startswith(each.text)


def records(data):
    for form in ("jsonl", "csv", "unquoted-tsv"):
        with suppress(RuleitError):
            decided(data, form)
    read_labelled([saved("input", data)], CLASSIFIER.rule_set)


def conllu(data):
    write_conllu(decided(data, "conllu"), once := io.StringIO(newline=""))
    write_conllu(decided(("\ufeff" + once.getvalue()).encode(), "conllu"), twice := io.StringIO(newline=""))
    assert once.getvalue() == twice.getvalue()


def yaml(data):
    content = data.decode(errors="replace")
    with suppress(RuleitError):
        parse_measures("fuzzed.yaml", content)
    for words in read_word_lists("fuzzed.yaml", content):
        words.forms()


SEEDS = {
    rules: [RULES, DECLARATIONS],
    text: [TEXT],
    records: [LABELLED, TABLE],
    conllu: [CONLLU],
    yaml: [WORD_LISTS, CONFIDENCE],
}


def main():
    targets = {target.__name__: target for target in SEEDS}
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(f"name a target: {', '.join(targets)}")
    target = targets[sys.argv[1]]
    logging.disable()
    (FOLDER / "corpus").mkdir()
    for number, seed in enumerate(SEEDS[target]):
        saved(f"corpus/{number}", seed.encode())
    known = [piece for seed in SEEDS[target] for piece in PIECE.findall(seed.encode())]

    def mutate(data, longest, seed):
        """Changing whole words gets past the syntax more often than changing bytes does."""
        choose = random.Random(seed)
        if choose.random() < 0.4:
            return atheris.Mutate(data, longest)
        pieces, start = PIECE.findall(data), choose.randrange(len(known))
        at = choose.randint(0, len(pieces))
        pieces[at : at + choose.choice([0, 1, 1, 2])] = known[start : start + choose.choice([0, 1, 1, 2, 4])]
        return b"".join(pieces)[:longest]

    def run(data):
        try:
            target(data)
        except RuleitError as error:
            assert str(error)

    atheris.Setup([sys.argv[0], "-timeout=20", *sys.argv[2:], str(FOLDER / "corpus")], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
