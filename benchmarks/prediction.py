"""The models on the Pluribus hands, beside plain counts. Needs FELTWORK_TEST_DATA."""

import math
import os
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.measure import Row
from feltwork import Hand, Situation, predict, read_phh
from feltwork.cards.holes import hole_index
from feltwork.games.situation import betting_of
from feltwork.models.decisions import decisions
from feltwork.models.learned.context import context_of
from feltwork.models.learned.learned import Learned
from feltwork.models.learned.shapes import BUCKETS
from feltwork.models.model import MOVES, Floats, ValidModel, column_of
from feltwork.models.reading import read
from feltwork.models.scoring import PredictionScore
from feltwork.solvers.playing.model import learned_model

FOLDS = 5
FIXED_MODELS = ("made", "draws", "tight", "loose", "recursive", "nash")
BACK_OFF_COUNTS = 5  # that a shorter context is worth


class BackOff(ValidModel):
    """Counts of each move by bucket, in the same contexts, each backing off to a shorter one."""

    def __init__(self, hands: list[Hand]) -> None:
        self.counts = defaultdict(lambda: np.zeros((BUCKETS, MOVES)))
        for hand in hands:
            for situation, event in decisions(hand):
                if hole := hand.holes[event.seat]:
                    cell = read(situation.board).buckets[hole_index(*hole)]
                    for key in self.keys(situation):
                        self.counts[key][cell, column_of(betting_of(situation), event)] += 1

    def keys(self, situation: Situation) -> list[tuple]:
        path = context_of(situation).path
        return [path[:length] for length in (1, 2, 3, 5, 6)]

    def predict(self, situation: Situation) -> Floats:
        rows = np.full((BUCKETS, MOVES), 1 / MOVES)
        for key in self.keys(situation):
            rows = self.counts[key] + BACK_OFF_COUNTS * rows
            rows /= rows.sum(axis=1, keepdims=True)
        return rows[read(situation.board).buckets]


def pluribus_files() -> list[Path]:
    return sorted(Path(os.environ["FELTWORK_TEST_DATA"], "phh", "pluribus").glob("*.phhs"))


def fixed_models() -> Iterator[Row]:
    """On one fold, since they need no training."""
    for name in FIXED_MODELS:
        result = predict(pluribus_files()[1::FOLDS], model=name)
        measured = f"{result.hole_bits:.2f}, over {result.holes:,} holes"
        yield Row(f"hole bits, {name}", measured, "at least 0.3", result.hole_bits >= 0.3)


def score_fold(job: tuple[str, int]) -> PredictionScore:
    kind, fold = job
    files = pluribus_files()
    training = list(read_phh([file for n, file in enumerate(files) if n % FOLDS != fold]))
    model: ValidModel = BackOff(training) if kind == "counts" else learned_model()
    if isinstance(model, Learned):
        for hand in training:
            seen = replace(hand, holes=hand.shown) if kind == "masked" else hand
            model.learn(seen, hand.players, population=True)
    score = PredictionScore()
    for hand in read_phh(files[fold::FOLDS]):
        score.add(model, hand)
    return score


def over_folds(kind: str) -> tuple[float, float]:
    with ProcessPoolExecutor() as pool:
        scores = list(pool.map(score_fold, [(kind, fold) for fold in range(FOLDS)]))
    action_bits, made, hole_bits, holes = (
        math.fsum(getattr(score, name) for score in scores)
        for name in ("action_bits", "decisions", "hole_bits", "holes")
    )
    return action_bits / made, hole_bits / holes


def run() -> Iterator[Row]:
    if "FELTWORK_TEST_DATA" not in os.environ:
        yield Row("prediction", "skipped: set FELTWORK_TEST_DATA")
        return
    (bits, holes), (their_bits, their_holes) = over_folds("learned"), over_folds("counts")
    measured = f"{bits:.4f} (counts: {their_bits:.4f})"
    yield Row("bits an action", measured, "at most 0.875", their_bits > bits <= 0.875)
    measured = f"{holes:.3f} (counts: {their_holes:.3f})"
    yield Row("hole bits", measured, "at least 1.85", their_holes < holes >= 1.85)
    masked = over_folds("masked")[1]
    measured = f"{masked:.3f} ({masked / holes:.0%})"
    yield Row("hole bits, trained on shown holes only", measured, "75%", masked >= 0.75 * holes)
    yield from fixed_models()
