import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import TextIO

from ruleit.cli import options
from ruleit.errors import RuleitError
from ruleit.formats.writers import tsv_cell
from ruleit.resolution.display import show
from ruleit.resolution.resolver import Ranking, Resolver
from ruleit.resolution.scenes import Resolution

_ANTECEDENT_FIELDS = ("start", "end", "head", "text")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_documents(parser)
    parser.add_argument("--method", help="maxent (default), postprocessed, bayes, self-trained or hobbs")
    parser.add_argument("--resolver", metavar="PATH", help="weights and counts, in place of the shipped ones")
    parser.add_argument("--no-prefilter", action="store_true", help="find an antecedent for pleonastic 'it' too")
    parser.add_argument(
        "--explain", action="store_true", help="show the candidates and their scores: as text, or with --format jsonl"
    )
    options.add_classifier(parser)
    options.add_output(parser, ["jsonl", "tsv"])


def _write_jsonl(records: Iterable[Resolution | Ranking], out: TextIO) -> None:
    out.writelines(json.dumps(each.to_dict()) + "\n" for each in records)


def _write_tsv(pronouns: Iterable[Resolution], out: TextIO) -> None:
    print("doc", "start", "end", "text", *(f"antecedent_{name}" for name in _ANTECEDENT_FIELDS), sep="\t", file=out)
    for each in pronouns:
        antecedent = [getattr(each.antecedent, name, None) for name in _ANTECEDENT_FIELDS]
        print(*map(tsv_cell, [each.doc, each.start, each.end, each.text, *antecedent]), sep="\t", file=out)


def run(arguments: Namespace) -> None:
    form = options.format_from(arguments)
    if arguments.explain and form == "tsv":
        raise RuleitError("--explain writes text or jsonl, not tsv")
    files, passages = options.documents_from(arguments)
    classifier = options.classifier_from(arguments)
    resolver = Resolver(classifier, arguments.method, model=arguments.resolver, prefilter=not arguments.no_prefilter)
    inputs = [*files, *options.files_read_by(classifier), *filter(None, [arguments.resolver])]
    with options.output(arguments.output, inputs) as out:
        if not arguments.explain:
            pronouns = (pronoun for _, part in resolver.resolve(passages) for pronoun in part)
            (_write_tsv if form == "tsv" else _write_jsonl)(pronouns, out)
        elif arguments.format or ".jsonl" in (arguments.output or "").lower():
            _write_jsonl(resolver.rankings(passages), out)
        else:
            show(resolver.rankings(passages), out)
