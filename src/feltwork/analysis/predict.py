"""Scores an opponent model on hands that it has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter

from feltwork.checks import whole
from feltwork.games.hand import Hand
from feltwork.history.skipped import Skipped
from feltwork.history.sources import Sources
from feltwork.history.text_files import Paths
from feltwork.machine import Progress
from feltwork.models.choice import ModelSpec
from feltwork.models.learned.learned import Learned
from feltwork.models.model import ValidModel
from feltwork.models.scoring import PredictionScore
from feltwork.results import Reported
from feltwork.solvers.playing.model import learned_model, pick_any_model
from feltwork.store.database import Location
from feltwork.store.store import Store

MAX_LISTED_SKIPS = 1_000
PROGRESS_HANDS = 50


@dataclass(frozen=True, kw_only=True)
class PredictResult(Reported):
    """How well a model predicts. A mean is None if there was nothing to take it over.

    Attributes:
        decisions: how many moves were scored.
        bits_per_action: their mean log loss. Lower is better.
        accuracy: the share of them that the model thought likeliest.
        holes: how many shown holes were scored.
        hole_bits: their mean log loss under the model's range.
        hands: how many were scored.
        unfollowed_hands: those that were not, since the engine refuses their betting.
        training_hands: those that `learned` was taught.
        skipped: the hands that could not be read, each with the reason.
        seconds: the time taken.
    """

    decisions: int
    bits_per_action: float | None
    accuracy: float | None
    holes: int
    hole_bits: float | None
    hands: int
    unfollowed_hands: int
    training_hands: int
    skipped: tuple[Skipped, ...]
    seconds: float


def _identity(hand: Hand) -> int:
    """The same for two records of one hand, even if one of them hides the holes."""
    moves = tuple(event[:6] for event in hand.events if event.kind != "hole")
    return hash((hand.id, hand.players, hand.boards, moves))


def _read(paths: Paths) -> Iterator[Hand | Skipped]:
    return (item for file in Sources(paths) for item in file if isinstance(item, Hand | Skipped))


def predict(
    paths: Paths,
    *,
    model: ModelSpec = "learned",
    db: Location = None,
    last: int = 20_000,
    progress: Progress | None = None,
) -> PredictResult:
    """Score an opponent model on the moves and shown holes of some hands: a `PredictResult`.

    Args:
        paths: hand history files, or folders of them.
        model: a model's name, a .py file, or a `Model`.
        db: the store that teaches `learned`. Hands that are to be scored are left out.
        last: how many of the store's latest hands it is taught.
        progress: called with the hands done, and those in all.
    """
    started, last = perf_counter(), whole("last", last, 0, 10**9)
    scored = {_identity(hand) for hand in _read(paths) if isinstance(hand, Hand)}
    picked: ValidModel
    done = taught = 0
    if model == "learned":
        with Store(db, read_only=True) as store:
            done = min(last, next(store.rows("SELECT count(*) FROM hands"))[0])
            picked = learned_model()
            for number, known in enumerate(store.hands(last=last), 1):
                if _identity(known) not in scored:
                    picked.site = known.site
                    taught += picked.learn(known, known.players, population=True)
                if progress and number % PROGRESS_HANDS == 0:
                    progress(number, done + len(scored))
    else:
        picked = pick_any_model(model)

    score, hands, unfollowed, skipped = PredictionScore(), 0, 0, list[Skipped]()
    for hand in _read(paths):
        if isinstance(hand, Skipped):
            skipped.append(hand)
            del skipped[MAX_LISTED_SKIPS:]
            continue
        if isinstance(picked, Learned):
            picked.site = hand.site
        followed = score.add(picked, hand)
        hands, unfollowed = hands + followed, unfollowed + (not followed)
        if progress and hands % PROGRESS_HANDS == 0:
            progress(done + hands, done + len(scored))
    return PredictResult(
        decisions=score.decisions,
        bits_per_action=score.action_bits / score.decisions if score.decisions else None,
        accuracy=score.right / score.decisions if score.decisions else None,
        holes=score.holes,
        hole_bits=score.hole_bits / score.holes if score.holes else None,
        hands=hands,
        unfollowed_hands=unfollowed,
        training_hands=taught,
        skipped=tuple(skipped),
        seconds=perf_counter() - started,
    )
