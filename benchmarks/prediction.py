"""How well the models read the Pluribus hands."""

from collections.abc import Iterator

from benchmarks.measure import Row, pluribus_files
from feltwork import predict, read_phh
from feltwork.models.scoring import PredictionScore
from feltwork.solvers.playing.model import learned_model

FOLDS = 5
FIXED_MODELS = ("made", "draws", "tight", "loose", "recursive", "nash")


def over_folds() -> PredictionScore:
    """Each fold of files is scored by a model that has learned from the other four."""
    files, score = pluribus_files(), PredictionScore()
    for fold in range(FOLDS):
        model = learned_model()
        for hand in read_phh([file for n, file in enumerate(files) if n % FOLDS != fold]):
            model.learn(hand, hand.players, population=True)
        for hand in read_phh(files[fold::FOLDS]):
            score.add(model, hand)
    return score


def run() -> Iterator[Row]:
    score = over_folds()
    bits, holes = score.action_bits / score.decisions, score.hole_bits / score.holes
    yield Row("learned, bits an action", f"{bits:.4f}", "at most 0.875", bits <= 0.875)
    yield Row("learned, hole bits", f"{holes:.3f}", "at least 1.85", holes >= 1.85)
    for name in FIXED_MODELS:  # On one fold, since they need no training.
        result = predict(pluribus_files()[1::FOLDS], model=name)
        measured = f"{result.hole_bits:.2f}, over {result.holes:,} holes"
        yield Row(f"{name}, hole bits", measured, "at least 0.3", result.hole_bits >= 0.3)
