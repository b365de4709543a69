"""Runs ruleit under a 2 GB memory cap, past each limit and below it, and prints the tables of docs/limits.md.

Usage: python benchmarks/limits.py [--analyser A] [WORDS ...]    (Linux; WORDS choose cases by name)
"""

import argparse
import gzip
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

MEMORY_CAP = 2 << 30
CPU_SECONDS_CAP = 300
# About 10 "it" in 1,000 words.
PROSE = (
    "The ferry left the harbour at noon, and the passengers stood along the rail to watch the town go by. " * 4
    + "It is hard to say when the fog came down, but the captain slowed the engines at once.\n"
)
RULE = "rule a: prop\n  "

# The content of each file, in pieces: a child's peak memory counts what its parent held.
Files = Mapping[str, Iterable[str]]


class Outcome(NamedTuple):
    status: int
    seconds: float
    megabytes: int
    message: str


def filled(piece: str, characters: int) -> Iterator[str]:
    block = piece * max(100_000 // len(piece), 1)
    return repeat(block, max(characters // len(block), 1))


def text(piece: str, characters: int) -> Files:
    return {"in.txt": filled(piece, characters)}


def rules(*pieces: str | Iterable[str], **others: Iterable[str]) -> Files:
    content = chain.from_iterable([piece] if isinstance(piece, str) else piece for piece in pieces)
    return {"in.txt": [PROSE], "my.rules": content} | {f"{name}.yaml": each for name, each in others.items()}


def conllu_sentence(words: list[str]) -> str:
    rows = (f"{n}\t{word}\t{word}\tNOUN\tNN\t_\t{n - 1}\tobj\t_\t_\n" for n, word in enumerate(words, 1))
    return "".join(rows) + "\n"


def doubling(levels: int, joiner: str) -> Iterator[str]:
    yield 'let F0 = "a" "b"\n'
    yield from (f"let F{n + 1} = F{n} {joiner} F{n}\n" for n in range(levels))
    yield f"{RULE}match IT F{levels}"


def circles(captures: int) -> Iterator[str]:
    yield f"{RULE}match IT " + " ".join(f"... c{n}:ANY" for n in range(captures)) + "\n"
    yield from (f"  where c{a} before c{b}\n" for b in range(captures) for a in range(b - 1))


def unmet_circles(count: int) -> Iterator[str]:
    """Each circle passes the engine's filter, and the last fails only when its tokens are tried one by one."""
    yield RULE
    for n in range(count):
        yield f"where x{n}:ANY before y{n}:ANY and y{n} before z{n}:ANY and "
        yield f"x{n} before z{n}\n" if n < count - 1 else f"z{n} before x{n}\n"


def use_chain(length: int, last: str) -> Files:
    used = {f"u{n}.rules": [f'use "u{n + 1}.rules"' if n < length else last] for n in range(length + 1)}
    return {**rules('use "u0.rules"'), **used}


def word(number: int) -> str:
    return "".join(chr(ord("a") + int(digit)) for digit in str(number))


def past_the_limits() -> dict[str, Files]:
    aliases = ["A0: &a0 [x]\n", *(f"A{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))]
    row = conllu_sentence(["it"])[:-1]
    return {
        "a JSON line of 1 GB, gzipped": {"in.jsonl.gz": chain(['{"text": "'], filled("it ", 10**9))},
        "a JSON line of 6 million objects": {"in.jsonl": chain(['{"text": ['], filled("{},", 19_000_000), ["0]}"])},
        "JSON nested 100,000 deep": {"in.jsonl": ['{"a": ' * 100_000]},
        "a CSV quote that never closes": {"in.csv": chain(['id,text\n1,"'], filled(PROSE, 10**8))},
        "a CSV row of 20 million cells": {"in.csv": chain(["id,text\n1,"], filled('"\n",', 80_000_000))},
        "a CoNLL-U sentence of 100,000 words": {"in.conllu": [conllu_sentence(["it"] * 100_000)]},
        "100 MB of CoNLL-U comments": {"in.conllu": chain(filled("#" * 99_999 + "\n", 10**8), [row])},
        "a rule file of 100 MB": rules(filled("# a comment\n", 10**8)),
        "100,000 statements": rules(f'let A{n} = "a"\n' for n in range(100_000)),
        "100,000 broken statements": rules("rule a\n" * 100_000),
        "4,000 unknown names": rules(f"let NAME_{n} = NAMES_{n}\n" for n in range(4_000)),
        "90,000 stray escapes": rules(f'{RULE}match IT "', '\\"' * 45_000, "\n/", "\\/" * 45_000),
        "90,000 nested brackets": rules(f"{RULE}match IT ", "(" * 90_000, '"a"', ")" * 90_000),
        "100,000 times `!`": rules(f"{RULE}match IT ", "!" * 100_000, '"a"'),
        "9,000 nested `that`": rules(f"{RULE}where IT has object ", "ANY that has object " * 9_000),
        "a sequence of 40,000 elements": rules(f"{RULE}match IT ", '"a" ' * 40_000),
        "9,000 conditions": rules(RULE, "where IT is passive\n" * 9_000),
        "fragments that double 40 times": rules(doubling(40, "")),
        "nested counted repeats": rules(f"{RULE}match IT ", "(" * 20, '"a" "b"', "){9}" * 20),
        "captures in 2^40 combinations": rules(f"{RULE}match IT ", (f'(c{n}:"a" | c{n}:"b") ' for n in range(40))),
        "12 captures, all linked": rules(circles(12)),
        "200,000 different words in rules": rules(
            f"let A{n} = " + " ".join(f'"{word(100 * n + at)}"' for at in range(100)) + "\n" for n in range(2_000)
        ),
        "`use` in a circle": use_chain(3, 'use "u0.rules"'),
        "`use` 1,000 deep": use_chain(1_000, ""),
        "a regex that repeats 10^9 times": rules(f"{RULE}match IT /((a{{1000}}){{1000}}){{1000}}/"),
        "a regex with 28 nested `+`": rules(f"{RULE}match IT /", "(" * 28, "a", ")+" * 28, "/"),
        "a regex of 1 MB": rules(f"{RULE}match IT /", "a|" * 500_000, "a/"),
        "a regex that backtracks": {**rules(f"{RULE}match IT /^(a|aa)+$/"), "in.txt": ["it " + "a" * 80 + "b"]},
        "YAML aliases that double 60 times": rules('use "lists.yaml"', lists=aliases),
        "YAML nested 100,000 deep": rules('use "lists.yaml"', lists=["[" * 100_000]),
    }


def below_the_limits() -> dict[str, Callable[[int], Files]]:
    """Each is named for its usual size, and is built at a multiple of that."""
    record = json.dumps({"text": PROSE}) + "\n"
    bare = PROSE.replace(",", "").replace(".", "").replace("\n", " ")
    sentence = conllu_sentence(PROSE.split()[-20:])
    return {
        "5 MB of prose": lambda times: text(PROSE, times * 5_000_000),
        "5 MB of JSON Lines": lambda times: {"in.jsonl": filled(record, times * 5_000_000)},
        "5 MB of CSV": lambda times: {"in.csv": chain(["id,text\n"], filled(f'1,"{PROSE}"\n', times * 5_000_000))},
        "2 MB of CoNLL-U": lambda times: {"in.conllu": filled(sentence, times * 2_000_000)},
        "a record of 1.9 MB": lambda times: {
            "in.jsonl": chain(['{"text": "'], filled(bare, times * 1_900_000), ['"}'])
        },
        "a 1 MB line with no punctuation": lambda times: text(bare, times * 1_000_000),
        "the same with no spaces": lambda times: text(bare.replace(" ", ""), times * 1_000_000),
        "1 MB of stops, quotes and spaces": lambda times: text('it ." ' + '."' * 5_000 + " " * 9_000, times * 10**6),
        "1 million accents on one letter": lambda times: text("it a" + "\u0301\u0323" * 50_000, times * 10**6),
        '10,000 times "it"': lambda times: {"in.txt": repeat("it ", times * 10_000)},
        '10,000 times "it,", with no spaces': lambda times: {"in.txt": repeat("it,", times * 10_000)},
        'a CoNLL-U sentence of 1,000 times "it"': lambda times: {"in.conllu": [conllu_sentence(["it"] * times * 1000)]},
        "400 rules": lambda times: rules(
            f'rule r{n}: prop\n  match IT BE ...(0-5) "{word(n)}"\n' for n in range(times * 400)
        ),
        "400 rules, each placed by the next": lambda times: rules(
            (f"rule r{n}: prop after r{n + 1}\n  match IT BE\n" for n in range(times * 400)),
            f"rule r{times * 400}: prop match IT",
        ),
        "a list of 10,000 verbs": lambda times: rules(
            f'use "lists.yaml"\n{RULE}match IT MANY',
            lists=chain(["MANY:\n  inflect: verb\n  words:\n"], (f"  - {word(n)}\n" for n in range(times * 10_000))),
        ),
        "a list of 10,000 phrases": lambda times: rules(
            f'use "lists.yaml"\n{RULE}match IT MANY',
            lists=chain(["MANY:\n  words:\n"], (f"  - {word(n)} {word(n)}\n" for n in range(times * 10_000))),
        ),
        "3 circles of captures, on 20 sentences": lambda times: {
            **rules(unmet_circles(3)),
            "in.txt": repeat(PROSE, times * 20),
        },
    }


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))


def run(files: Files, analyser: str) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        for name, pieces in files.items():
            path = Path(folder, name)
            with gzip.open(path, "wb", compresslevel=1) if path.suffix == ".gz" else path.open("wb") as stream:
                stream.writelines(piece.encode() for piece in pieces)
        command = [sys.executable, "-m", "ruleit", "classify", next(iter(files)), "--analyser", analyser]
        command += ["--format", "jsonl", *(["--rules", "my.rules", "--no-fallback"] if "my.rules" in files else [])]
        with Path(folder, "errors").open("w+") as errors:
            child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=_cap)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            errors.seek(0)
            message = errors.readline().strip()
    return Outcome(child.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10, message)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--analyser", default="words")
    arguments = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    failures = []

    def is_chosen(name: str) -> bool:
        return not arguments.words or any(each in name for each in arguments.words)

    def cells(name: str, files: Files, expected: int) -> str:
        outcome = run(files, arguments.analyser)
        if outcome.status != expected or "not enough memory" in outcome.message:
            failures.append(f"{name}: exit code {outcome.status}: {outcome.message}")
        return f"{outcome.seconds:.1f} | {outcome.megabytes}"

    print("| Refused | CPU s | MB |\n|---|--:|--:|")
    for name, files in past_the_limits().items():
        if is_chosen(name):
            print(f"| {name} | {cells(name, files, 2)} |", flush=True)
    print("\n| Input | CPU s | MB | Ten times: CPU s | MB |\n|---|--:|--:|--:|--:|")
    for name, build in below_the_limits().items():
        if is_chosen(name):
            print(f"| {name} | {cells(name, build(1), 0)} | {cells(name, build(10), 0)} |", flush=True)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
