import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from ruleit.analysis.analysers import EMBEDDED
from ruleit.classifier import Classifier
from ruleit.errors import RuleError, RuleitError
from ruleit.evaluation.examples import Tried
from ruleit.explanation.display import miss_trace, text
from ruleit.formats.labelled import read_labelled
from ruleit.formats.terminal import console
from ruleit.workbench.checking import check, compiled
from ruleit.workbench.checking_data import check_on_data
from ruleit.workbench.findings import FAILURE, WARNING, Finding, counted, errors_of, some_of

DEFAULT_PRECISION = 0.8
_STYLES = {FAILURE: "bold red", WARNING: "bold yellow"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "rules", nargs="?", default="english", metavar="RULES", help="a rule file or a built-in set (default: english)"
    )
    parser.add_argument(
        "--analyser", "--analyzer", default=EMBEDDED, metavar="A", help="what parses the examples (default: embedded)"
    )
    parser.add_argument(
        "--data", nargs="+", action="extend", help="labelled data, to find rules that never fire or are often wrong"
    )
    parser.add_argument(
        "--min-precision",
        type=float,
        metavar="P",
        help=f"with --data, warn of rules under this precision (default: {DEFAULT_PRECISION})",
    )
    parser.add_argument("--strict", action="store_true", help="exit with 1 on a warning too")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")


def _least_precision(arguments: Namespace) -> float:
    if arguments.min_precision is None:
        return DEFAULT_PRECISION
    if not arguments.data or not 0 <= arguments.min_precision <= 1:
        raise RuleitError("--min-precision is a number from 0 to 1, and needs --data")
    return float(arguments.min_precision)


def _tally(tried: Sequence[Tried]) -> dict[str, int]:
    outcomes = Counter("skipped" if each.missing else "failed" if each.is_failure else "passed" for each in tried)
    return {outcome: outcomes[outcome] for outcome in ("passed", "failed", "skipped")}


def _skips(tried: Sequence[Tried]) -> Iterator[str]:
    for name in dict.fromkeys(each.analyser.name for each in tried if each.missing):
        skipped = [each for each in tried if each.missing and each.analyser.name == name]
        rules = some_of(list(dict.fromkeys(each.rule.name for each in skipped)))
        layers = " or ".join(sorted({layer for each in skipped for layer in each.missing}))
        yield f"Skipped {counted(len(skipped), 'example')} of {rules}, as '{name}' gives no {layers}."


def _show(name: str, findings: Sequence[Finding], tried: Sequence[Tried]) -> None:
    terminal = console(sys.stdout)
    for each in findings:
        # Never folded, so that editors and grep can read the line.
        heading = Text.assemble(text(f"{each.place}: "), (each.severity, _STYLES[each.severity]), ": ")
        terminal.print(heading + text(each.message + each.place.pointer() * (each.severity == FAILURE)), soft_wrap=True)
        for part in miss_trace(*each.trace, terminal.width) if each.trace else ():
            terminal.print(part)
        for detail in each.details:
            terminal.print(text(f"    {detail}"), soft_wrap=True)
    tally, warnings = _tally(tried), sum(each.severity == WARNING for each in findings)
    failed = f", {tally['failed']:,} failed" if tally["failed"] else ""
    summary = f"{name}: {counted(tally['passed'], 'example')} passed{failed}; {counted(warnings, 'warning')}."
    terminal.print(text("\n".join([*_skips(tried), summary])), soft_wrap=True)


def _print_json(findings: Sequence[Finding], tried: Sequence[Tried]) -> None:
    skipped = list(dict.fromkeys(each.rule.name for each in tried if each.missing))
    report = {"findings": [each.to_dict() for each in findings], "examples": _tally(tried), "skipped": skipped}
    print(json.dumps(report, indent=2))


def run(arguments: Namespace) -> int:
    least_precision = _least_precision(arguments)
    try:
        rule_set = compiled(arguments.rules)
    except RuleError as error:
        if arguments.format == "json":
            _print_json(errors_of(error, arguments.rules), [])
        raise
    classifier = Classifier(arguments.rules, arguments.analyser, fallback=False)
    labelled = read_labelled(arguments.data, rule_set) if arguments.data else []
    checked = check(rule_set, classifier.analyser)
    findings = checked.findings + (list(check_on_data(classifier, labelled, least_precision)) if labelled else [])
    findings.sort(key=lambda each: (each.severity == FAILURE, each.place.file, each.place.line, each.place.column))
    if arguments.format == "json":
        _print_json(findings, checked.tried)
    else:
        _show(rule_set.name, findings, checked.tried)
    return int(any(arguments.strict or each.severity == FAILURE for each in findings))
