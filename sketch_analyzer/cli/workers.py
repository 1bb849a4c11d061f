"""Spreading a stream of sketches over processes, in order and in constant memory."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from sketch_analyzer.ink import Sketch

T = TypeVar("T")
Chunk = list[tuple[str, Sketch]]

CHUNK_SKETCHES = 1024
CHUNK_POINTS = 500_000
CHUNKS_A_ROUND = 2  # For each process.
SHARED_ABOVE = "100K"  # Larger arrays, such as a model's, reach the processes once, not with every chunk.


def in_chunks(
    work: Callable[[Chunk], T], named: Iterable[tuple[str, Sketch]], jobs: int
) -> Iterator[tuple[Chunk, T]]:
    """Each chunk of the stream with what `work` made of it."""
    chunks = _chunks(named)
    if jobs == 1:
        yield from ((chunk, work(chunk)) for chunk in chunks)
        return

    from joblib import Parallel, delayed, effective_n_jobs, parallel_config

    size = CHUNKS_A_ROUND * effective_n_jobs(jobs)
    finished: list[tuple[Chunk, T]] = []
    current = list(islice(chunks, size))
    with (
        parallel_config("loky", inner_max_num_threads=1, max_nbytes=SHARED_ABOVE),
        Parallel(jobs, return_as="generator", pre_dispatch="all", batch_size=1) as parallel,
    ):
        # Left to itself, joblib would read on however slowly the output is taken. So it gets a round at a
        # time, and works on it while the last round is printed and the next is read.
        while current:
            results = parallel(delayed(work)(chunk) for chunk in current)
            try:
                yield from finished
                following = list(islice(chunks, size))
            finally:
                finished = list(zip(current, results, strict=True))
            current = following
    yield from finished


def _chunks(named: Iterable[tuple[str, Sketch]]) -> Iterator[Chunk]:
    chunk: Chunk = []
    points = 0
    for name, sketch in named:
        chunk.append((name, sketch))
        points += sum(map(len, sketch.strokes))
        if len(chunk) == CHUNK_SKETCHES or points >= CHUNK_POINTS:
            yield chunk
            chunk, points = [], 0
    if chunk:
        yield chunk
