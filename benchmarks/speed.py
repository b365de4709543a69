"""Times ruleit beside en_core_web_sm, in one run, and prints the table of docs/speed.md.

Usage: python benchmarks/speed.py DATA    (needs en_core_web_sm, and two idle cores for the --jobs rows)
"""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from ruleit import Classifier

CORPORA = ("novels", "oanc-written", "onestop")
DOCUMENT_CHARACTERS = 5_000
WORDS_TIMED = {"peer": 150_000, "embedded": 1_500_000, "words": 5_000_000}
SENTENCE = "It was the noise that woke me, and it is easy to see why."
_MEMORY_PROBE = (
    "import sys; from ruleit.cli.main import main; main(sys.argv[1:]); "
    "print(next(line.split()[1] for line in open('/proc/self/status') if line.startswith('VmHWM')))"
)


def documents(data: Path) -> list[str]:
    """Pieces of fiction, news and essays, shuffled so that every prefix has the same mix."""
    pieces = []
    for corpus in CORPORA:
        with gzip.open(data / "silver" / f"{corpus}.jsonl.gz", "rt", encoding="utf-8") as lines:
            for text in (json.loads(line)["text"] for line in lines):
                start = 0
                while start < len(text):
                    end = text.find("\n", start + DOCUMENT_CHARACTERS) + 1 or len(text)
                    pieces.append(text[start:end])
                    start = end
    return [pieces[number] for number in sorted(range(len(pieces)), key=lambda number: number * 0.618034 % 1)]


def count_words(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


def first_words(texts: Sequence[str], wanted: int) -> Iterator[str]:
    for text in texts:
        if wanted <= 0:
            return
        wanted -= len(text.split())
        yield text


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def command_seconds(*words: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "ruleit", *words], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def peak_megabytes(*words: str | Path) -> float:
    done = subprocess.run([sys.executable, "-c", _MEMORY_PROBE, *words], check=True, capture_output=True, text=True)
    return int(done.stdout) / 1024


def row(what: str, measured: str) -> None:
    print(f"| {what} | {measured} |", flush=True)


def time_analyser(analyser: str, texts: Sequence[str]) -> tuple[float, list[str]]:
    """Words a second on text seen for the first time, and some of its sentences. Loading is not timed."""
    sample = list(first_words(texts, WORDS_TIMED[analyser]))
    classifier = Classifier(analyser=analyser)
    classifier(SENTENCE)
    sentences: list[str] = []
    seconds = cpu_seconds(
        lambda: sentences.extend(each.sentence for found in classifier.pipe(sample) for each in found)
    )
    print(f"<!-- {analyser}: {1000 * len(sentences) / count_words(sample):.1f} occurrences in 1,000 words -->")
    return count_words(sample) / seconds, sentences[:: len(sentences) // 500]


def time_in_process(texts: Sequence[str]) -> None:
    rates = {analyser: time_analyser(analyser, texts) for analyser in ("words", "embedded")}
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    sample = list(first_words(texts, WORDS_TIMED["peer"]))
    docs = [nlp(SENTENCE)]
    parsing = cpu_seconds(lambda: docs.extend(nlp.pipe(sample, batch_size=16)))
    peer = count_words(sample) / parsing
    row("`en_core_web_sm`, tagger and parser", f"{peer:,.0f} words/s")
    for analyser, (rate, _) in rates.items():
        row(f"`{analyser}`", f"{rate:,.0f} words/s, {rate / peer:.1f} times the peer")
    component = nlp.add_pipe("ruleit")
    component(docs[0])
    added = cpu_seconds(lambda: list(component.pipe(docs[1:])))  # type: ignore[attr-defined]
    row("the component, on parsed Docs", f"adds {100 * added / parsing:.1f}%")
    for analyser, (_, sentences) in rates.items():
        classifier = Classifier(analyser=analyser)
        times = sorted(1000 * cpu_seconds(lambda: classifier(sentence)) for sentence in sentences)  # noqa: B023
        row(
            f"one sentence, warm, `{analyser}`",
            f"median {statistics.median(times):.2f} ms, 95th centile {times[len(times) * 95 // 100]:.2f} ms",
        )


def write_corpus(path: Path, texts: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts))
    return path


def time_command_line(texts: Sequence[str], folder: Path) -> None:
    for analyser, copies in (("embedded", 1), ("words", 4)):
        classify = ["classify", "--analyser", analyser, "--format", "jsonl"]
        cold = statistics.median(command_seconds(*classify, "--text", SENTENCE) for _ in range(5))
        row(f"one sentence, cold command line, `{analyser}`", f"{cold:.2f} s")
        large = write_corpus(folder / "large.jsonl", [*texts] * copies)
        small = write_corpus(folder / "small.jsonl", ([*texts] * copies)[: len(texts) * copies // 10])
        words = count_words(texts) * copies
        one, two = (command_seconds(*classify, large, "--jobs", jobs) for jobs in "12")
        row(
            f"command line, `{analyser}`, {words / 1e6:.1f} million words",
            f"{words / one:,.0f} words/s; `--jobs 2` is {one / two:.2f} times that",
        )
        less, more = (peak_megabytes(*classify, path, "-o", folder / "out") for path in (small, large))
        row(f"peak memory, `{analyser}`", f"{more:.0f} MB; {less:.0f} MB on a tenth of that input")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds silver/")
    parser.add_argument("--only", choices=["process", "commands"])
    arguments = parser.parse_args()
    texts = documents(arguments.data)
    if arguments.only != "commands":
        time_in_process(texts)
    if arguments.only != "process":
        with tempfile.TemporaryDirectory() as folder:
            time_command_line(texts, Path(folder))


if __name__ == "__main__":
    main()
