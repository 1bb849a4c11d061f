"""Learning a model from labelled sketches."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.context import context_rows, context_scale
from sketch_analyzer.labelling.crowds import main_strokes
from sketch_analyzer.labelling.grouping.parts import Cluster, Joiner
from sketch_analyzer.labelling.grouping.semantic import repeating_labels
from sketch_analyzer.labelling.grouping.wholes import Wholes
from sketch_analyzer.labelling.layout import batches, lines_of
from sketch_analyzer.labelling.model import MODELS, OTHER_SUBJECTS, Model, unpack
from sketch_analyzer.labelling.paper import paper_kernel, paper_rows
from sketch_analyzer.labelling.passes import Extension, Passes
from sketch_analyzer.labelling.recogniser import sketch_rows
from sketch_analyzer.labelling.result import OTHER
from sketch_analyzer.labelling.svm import Kernel, Svm, softmax
from sketch_analyzer.labelling.svm_training import standard_scale, train_svm
from sketch_analyzer.labelling.variants import Example, with_copies


@dataclass
class _Batch:
    described: Described
    labels: Array
    taught: Array
    folds: Array


@dataclass
class Trainer:
    method: str
    kernel: str
    groupings: tuple[str, ...]
    rng: np.random.Generator

    def model(self, sketches: Sequence[Sketch], subject: str, base: Model | None) -> Model:
        # In order of appearance, so that renaming a label changes no result.
        given = [label for sketch in sketches for label in sketch.labels if label is not None]
        if not given:
            raise SketchError("there is nothing to learn from: no stroke has a label")
        base = base if self.method == "default" else None
        names = list(dict.fromkeys([*(base.names if base else ()), *given]))
        if OTHER not in names and None not in names:
            names.append(None)
        examples = _examples(sketches, names)
        parts = _parts(examples)
        repeats = repeating_labels(([part.label for part in sketch] for sketch in parts), len(names))
        model = Model(subject, names, repeats, self.groupings)

        copies = self._batches(with_copies(examples, len(names), _stray(names), self.rng))
        if self.method == "paper":
            rows, targets = paper_rows(examples, parts)
            kernel, scale = paper_kernel(self.kernel)
            model.paper = train_svm(rows, targets, len(names), kernel, settings.PAPER_COST, self.rng, scale)
        elif base and base.passes:
            model.extension = self._extension(copies, base.passes, base.names, len(names))
            model.repeats[: len(base.names)] = base.repeats
            model.recogniser, model.sharpness = base.recogniser, base.sharpness
        else:
            model.passes, model.sharpness = self._passes(copies, len(names))
        if model.recogniser is None:
            model.recogniser = self._recogniser(np.concatenate([sketch_rows(b.described) for b in copies]))
        return model

    def _recogniser(self, own: Array) -> Svm:
        """Tells the set's sketches from stored ones of other subjects. From few, linear does best."""
        main, others = unpack((MODELS / OTHER_SUBJECTS).read_bytes(), tuple[np.ndarray, np.ndarray])
        stored = np.concatenate([main, others], dtype=np.float32)
        middle, scale = stored.mean(axis=0), standard_scale(stored)
        # The stored sketches most like the set's may well be of the very same subject.
        offsets = (others - middle) * scale
        likeness = offsets @ ((own.mean(axis=0) - middle) * scale) / np.linalg.norm(offsets, axis=1)
        rows = np.concatenate([own, main, others[likeness < np.quantile(likeness, 0.85)]], dtype=np.float32)
        targets = (np.arange(len(rows)) >= len(own)).astype(int)
        svm = train_svm(rows, targets, 1, Kernel(1, constant=5), 1.0, self.rng, scale)
        return replace(svm, bias=svm.bias + np.float32(settings.BENEFIT_OF_DOUBT))

    def _batches(self, examples: Sequence[Example]) -> list[_Batch]:
        # All copies of a sketch share a fold, unless there are too few sketches to go round.
        sources = np.array([example.source for example in examples])
        folds = (sources if sources.max() >= settings.FOLDS - 1 else np.arange(len(sources))) % settings.FOLDS
        return [
            _Batch(
                Described(layout),
                np.array([examples[index].labels for index in indices]),
                np.array([examples[index].taught for index in indices]),
                folds[indices],
            )
            for indices, layout in batches([example.lines for example in examples])
        ]

    def _passes(self, copies: list[_Batch], labels: int) -> tuple[Passes, float]:
        rows = _taught(copies, lambda batch: batch.described.rows)
        targets = _taught(copies, lambda batch: batch.labels)
        folds = _taught(copies, lambda batch: np.broadcast_to(batch.folds[:, None], batch.labels.shape))
        first = self._svm(rows, targets, labels, settings.FIRST_VECTORS)
        # The second pass must learn from scores as doubtful as those that new sketches will get.
        unseen = [self._without(folds == fold, rows, targets, labels) for fold in range(settings.FOLDS)]
        contexts, group_rows, group_targets = [], [], []
        for batch in copies:
            scores = np.empty((*batch.labels.shape, labels), np.float32)
            for fold in np.unique(batch.folds):
                scores[batch.folds == fold] = unseen[fold].scores(batch.described.rows[batch.folds == fold])
            chances = softmax(scores * settings.CONTEXT_SHARPNESS)
            wholes = Wholes(batch.described, chances, self.groupings)
            contexts.append(context_rows(batch.described, chances, wholes)[batch.taught])
            group_rows.append(wholes.rows())
            group_targets.append(wholes.targets(batch.labels, mixed=labels))
        context = np.concatenate(contexts)
        scale = context_scale(standard_scale(context), batch.described, wholes)
        second = self._svm(context, targets, labels, settings.SECOND_VECTORS, scale)
        held = folds == 0
        trial = self._without(held, context, targets, labels, scale)
        sharpness = _sharpness(trial.scores(context[held]), targets[held])
        rows, targets = np.concatenate(group_rows), np.concatenate(group_targets)
        known = targets >= 0
        whole = None
        if known.any():
            whole = self._svm(rows[known], targets[known], labels + 1, settings.WHOLE_VECTORS)
        return Passes(self.groupings, first, second, whole), sharpness

    def _extension(self, copies: list[_Batch], base: Passes, old: list[str | None], labels: int) -> Extension:
        rows = _taught(copies, lambda batch: np.concatenate(base.rows_and_evidence(batch.described), axis=-1))
        targets = _taught(copies, lambda batch: batch.labels)
        say = np.where(np.isin(np.arange(len(old)), targets), settings.OWN_SAY, 0).astype(np.float32)
        # The base's own hardest examples keep a new label from spreading over old ones. Its strays do
        # not, as they may be just what the user now names.
        remembered = base.second.support_rows()[: settings.REMEMBERED]
        scores = base.second.scores(remembered)
        named = scores.argmax(axis=1) != _stray(old)
        rows = np.concatenate([rows, np.concatenate([remembered, scores], axis=1)[named]])
        targets = np.concatenate([targets, scores.argmax(axis=1)[named]])
        scale = np.concatenate([base.second.scale, np.ones(len(old), np.float32)])
        return Extension(base, self._svm(rows, targets, labels, settings.SECOND_VECTORS, scale), say)

    def _without(
        self, held: Array, rows: Array, targets: Array, labels: int, scale: Array | None = None
    ) -> Svm:
        """A quicker SVM, from some of the rows that are not `held` out."""
        rest = self.rng.permutation(np.flatnonzero(~held))
        rest = rest[: min(settings.FOLD_ROWS, 500 + len(rest) // 2)]
        return self._svm(rows[rest], targets[rest], labels, len(rest), scale)

    def _svm(self, rows: Array, targets: Array, labels: int, most: int, scale: Array | None = None) -> Svm:
        scale = standard_scale(rows) if scale is None else scale
        kernel = settings.kernel_for(self.kernel, float(np.linalg.norm(rows.std(axis=0) * scale)))
        return train_svm(rows, targets, labels, kernel, settings.COST, self.rng, scale, most)


def _sharpness(scores: Array, targets: Array) -> float:
    """The factor under which held-out scores are, on average, as confident as they are right."""
    right = (scores.argmax(axis=1) == targets).sum() / (len(targets) + 1)
    factors = np.linspace(1, 4, 31)
    return float(min(factors, key=lambda factor: abs(softmax(scores * factor).max(axis=1).mean() - right)))


def _stray(names: list[str | None]) -> int:
    return names.index(OTHER if OTHER in names else None)


def _taught(copies: Iterable[_Batch], values: Callable[[_Batch], Array]) -> Array:
    return np.concatenate([values(batch)[batch.taught] for batch in copies])


def _examples(sketches: Sequence[Sketch], names: list[str | None]) -> list[Example]:
    examples: list[Example] = []
    for sketch, lines in zip(sketches, lines_of(sketches), strict=True):
        kept = main_strokes(lines)
        labels = np.array([-1 if label is None else names.index(label) for label in sketch.labels], int)[kept]
        if (labels >= 0).any():
            made = bool(sketch.extra.get("generated") or sketch.extra.get("traced"))
            examples.append(Example(lines[kept], labels, labels >= 0, len(examples), made))
    return examples


def _parts(examples: Sequence[Example]) -> list[list[Cluster]]:
    parts: list[list[Cluster]] = [[] for _ in examples]
    for indices, layout in batches([example.lines for example in examples]):
        joiner = Joiner(layout, settings.GROUPINGS)
        for row, index in enumerate(indices):
            parts[index] = joiner.clusters(row, examples[index].labels.tolist())
    return parts
