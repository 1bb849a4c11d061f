"""Trains the learned features that help a new subject: one network, with a head for each of many subjects."""

from collections.abc import Iterable

import numpy as np
import torch

from sketch_analyzer import Sketch
from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.embedding import Embedding
from sketch_analyzer.labelling.model import stray_label
from sketch_analyzer.labelling.training.copies import Copies
from sketch_analyzer.labelling.training.examples import Examples
from sketch_analyzer.labelling.training.rows import Rows, standard_scale

ROWS = 12_000  # From each subject.
HIDDEN, FEATURES = 256, 96
EPOCHS, BATCH = 8, 512
LEARNING_RATE, WEIGHT_DECAY = 6e-3, 0.1
RULED_OUT = -1e4  # The log-odds of another subject's labels.


def subject_rows(sketches: list[Sketch]) -> list[Array]:
    """The attributes and labels of lines in copies of one subject's sketches."""
    examples, rows = Examples(sketches), Rows()
    copies = Copies(
        examples.sketches, len(examples.names), stray_label(examples.names), np.random.default_rng(0)
    )
    for batch in copies.batches(embedded=False, most_lines=ROWS):
        rows.add(batch.taught, batch.features.rows, batch.labels)
    return rows.arrays()


def train_embedding(subjects: Iterable[list[Array]]) -> Embedding:
    """The layers that all subjects share, given the `subject_rows` of each."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    blocks, labels = zip(*subjects, strict=True)
    rows, counts = np.concatenate(blocks, dtype=np.float32), [int(some.max()) + 1 for some in labels]
    mean, scale = rows.mean(axis=0), standard_scale(rows)
    inputs = torch.tensor((rows - mean) * scale)
    targets = torch.tensor(np.concatenate([some + sum(counts[:k]) for k, some in enumerate(labels)]))
    owner = torch.arange(len(counts)).repeat_interleave(torch.tensor(counts))
    masks = torch.where(owner[:, None] == owner, 0.0, RULED_OUT)

    hidden, output = torch.nn.Linear(rows.shape[1], HIDDEN), torch.nn.Linear(HIDDEN, FEATURES)
    network = torch.nn.Sequential(
        hidden, torch.nn.ReLU(), output, torch.nn.Tanh(), torch.nn.Linear(FEATURES, len(owner))
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY)
    steps = len(rows) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=EPOCHS * steps)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(rows))[: steps * BATCH].view(steps, BATCH):
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(
                network(inputs[batch]) + masks[targets[batch]], targets[batch]
            ).backward()
            optimiser.step()
            schedule.step()
    first, bias, second, last = (p.detach().numpy() for layer in (hidden, output) for p in layer.parameters())
    first = first * scale  # Takes in the standardising.
    return Embedding(first.T.copy(), bias - first @ mean, second.T.copy(), last)
