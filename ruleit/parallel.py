"""Decides passages in worker processes, in order and in constant memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

from ruleit.analysis.passages import Passage, batches_of
from ruleit.classifier import Classifier
from ruleit.decision import Decision
from ruleit.errors import RuleitError

_BATCHES_AHEAD = 2  # for each worker
_classifier: Classifier


def _end_with_parent() -> None:
    """If the parent is killed, nothing else tells a worker to stop waiting."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker(classifier: Classifier) -> None:
    global _classifier
    _classifier = classifier
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _decide(batch: list[Passage]) -> list[list[Decision]]:
    return [decisions for _, decisions in _classifier.decide(batch)]


def decide_in_parallel(
    classifier: Classifier, passages: Iterable[Passage], jobs: int
) -> Iterator[tuple[Passage, list[Decision]]]:
    jobs = min(jobs, os.cpu_count() or jobs)  # more would only take memory
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(classifier,))
    waiting: deque[tuple[list[Passage], Future[list[list[Decision]]]]] = deque()

    def finished(keep: int) -> Iterator[tuple[Passage, list[Decision]]]:
        while len(waiting) > keep:
            batch, future = waiting.popleft()
            yield from zip(batch, future.result(), strict=True)

    try:
        for batch in batches_of(passages):
            waiting.append((batch, pool.submit(_decide, batch)))
            yield from finished(keep=_BATCHES_AHEAD * jobs)
        yield from finished(keep=0)
    except BrokenExecutor as error:
        raise RuleitError("a worker process was killed, perhaps for want of memory; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)
