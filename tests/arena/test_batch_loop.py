import os
from functools import partial

import numpy as np
import pytest

from feltwork import BatchBot, Bot, InputError, ask, compare, match, spot
from feltwork.arena import sitting
from feltwork.envs import Menu, features

RNG = np.random.default_rng(1)
FIRST, SECOND = RNG.normal(size=(240, 16)), RNG.normal(size=(16, 6))
QUICK = {"hands": 240, "sitting": 60, "seed": 1, "workers": 1}


def network(observations, masks):
    scores = np.tanh(observations @ FIRST / 3) @ SECOND
    return np.where(masks, scores, -np.inf).argmax(axis=1)


def one_at_a_time(view):
    menu = Menu()
    return menu.action(view, network(features(view)[None], menu.mask(view)[None])[0])


def dice(observations, masks):
    return np.tile([0.2, 0.6, 0.1, 0.05, 0.05, 0], (len(masks), 1))


def saved_hands(path, bot, others, **options):
    match([bot, *others], save=path, **QUICK | options)
    return [line for line in path.read_text().splitlines() if line.startswith("actions")]


@pytest.mark.parametrize("others", [["honest"], ["rock", "raiser"], ["pirate-plus"]])
def test_a_network_makes_the_same_moves_in_batches_as_one_at_a_time(others, tmp_path):
    batched = saved_hands(tmp_path / "a.phhs", BatchBot(network), others)
    assert len(batched) == 240
    assert batched == saved_hands(tmp_path / "b.phhs", one_at_a_time, others)


def test_the_dice_do_not_depend_on_the_size_of_a_batch_or_the_workers(tmp_path, monkeypatch):
    play = partial(saved_hands, tmp_path / "a.phhs", BatchBot(dice), ["random", BatchBot(dice)])
    hands = play()
    monkeypatch.setattr(sitting, "BATCH_DEALS", 1)
    assert hands == play(workers=2) != play(seed=2)


def test_probabilities_are_followed(tmp_path):
    def mixed(observations, masks):
        return np.tile([3.0, 1.0], (len(masks), 1))

    bot = BatchBot(mixed, menu=[])
    result = match(
        [bot, "shover"], estimator="plain", **QUICK | {"hands": 1200, "save": tmp_path / "a.phhs"}
    )
    folds = (tmp_path / "a.phhs").read_text().count(" f'") / result.hands
    # On the button it decides twice: to limp, and then to call the shove.
    assert folds == pytest.approx((0.75 + (1 - 0.25**2)) / 2, abs=0.04)
    asked = [ask(bot, spot("AsKs", actions="allin"), seed=seed).kind for seed in range(3)]
    assert set(asked) <= {"fold", "call"}


class Logged(BatchBot):
    """Writes a line for each load and each call."""

    def __init__(self, log):
        self.log = log
        self.note("load")

    def note(self, word):
        with open(self.log, "a") as file:
            print(os.getpid(), word, file=file)

    def decide(self, observations, masks):
        self.note(len(masks))
        return np.ones(len(masks), int)


def logged(path):
    words = [line.split()[1] for line in path.read_text().splitlines()]
    return words.count("load"), max(int(word) for word in words if word != "load")


class Private(Bot):
    def act(self, view):
        return view.call()


class Open(Private):
    stateless = True


class Child(Open):
    pass


@pytest.mark.parametrize(
    ("other", "largest"),
    [("caller", 60), (Open, 60), (lambda view: view.call(), 60), (Private, 1), (Child, 1)],
)
def test_weights_load_once_and_batches_need_opponents_with_no_memory(other, largest, tmp_path):
    match([partial(Logged, str(tmp_path / "log")), other], **QUICK)
    assert logged(tmp_path / "log") == (1, largest)


def test_a_files_top_level_runs_once_for_each_worker(tmp_path):
    (tmp_path / "net.py").write_text(
        "from feltwork import BatchBot\n"
        f"open({str(tmp_path / 'log')!r}, 'a').write('x')\n"
        "class Net(BatchBot):\n"
        "    def decide(self, observations, masks):\n"
        "        return [1] * len(masks)\n"
    )
    assert match([tmp_path / "net.py", "caller"], **QUICK).hands == 240
    assert (tmp_path / "log").read_text() == "x"


def test_compare_asks_in_batches_and_gives_both_versions_the_same_dice(tmp_path):
    old = partial(Logged, str(tmp_path / "log"))
    assert compare(old, "caller", against=["honest"], **QUICK).differing_hands == 0
    assert logged(tmp_path / "log") == (1, 60)
    twins = compare(BatchBot(dice), BatchBot(dice), against=["random"], **QUICK)
    assert (twins.differing_hands, twins.difference) == (0, 0)


@pytest.mark.parametrize(
    ("answer", "kind", "message"),
    [
        (lambda masks: np.zeros(len(masks), int), "illegal", "Action 0 (fold) is masked"),
        (lambda masks: 1, "illegal", "one int for each"),
        (lambda masks: masks * -1.0, "illegal", "return their argmax"),
        (lambda masks: masks * np.nan, "illegal", "must be 0 or more"),
        (lambda masks: 1 / 0, "exception", "ZeroDivisionError"),
    ],
)
def test_a_bad_answer_is_a_fault(answer, kind, message):
    bot = BatchBot(lambda observations, masks: answer(masks))
    result = match([bot, "caller"], **QUICK)
    assert (result.disqualified, result.faults[0].kind) == ("lambda", kind)
    assert message in result.faults[0].message
    assert match([bot, "caller"], on_fault="fold", **QUICK).hands == 240


def test_an_opponents_fault_in_a_batch_is_its_own():
    def wild(view):
        return view.raise_to(1) if view.board else view.call()

    result = match([BatchBot(dice), wild], on_fault="fold", **QUICK)
    assert result.hands == 240
    assert {fault.player for fault in result.faults} == {"wild"}
    assert len({fault.hand for fault in result.faults}) > 20


def test_a_function_of_observations_must_be_wrapped():
    with pytest.raises(InputError, match=r"pass BatchBot\(function\)"):
        match([network, "caller"])
