import threading
from functools import partial

import pytest

from feltwork import Bot, InputError, compare, duel, leaks, match, probe
from feltwork.arena.saving.fingerprint import fingerprint
from feltwork.bots.baselines import Dummy, Honest, Random
from feltwork.entrants.specs import entrants

QUICK = {"hands": 120, "sitting": 20, "seed": 1, "workers": 1}


def cautious(view, odds=1.0):
    return view.call() if view.equity() > odds * view.pot_odds else view.fold()


class Tiring(Bot):
    """Folds from its tenth move on, so one that is shared between sittings plays differently."""

    def __init__(self, moves=10):
        self.left = [moves]

    def act(self, view):
        self.left[0] -= 1
        return view.call() if self.left[0] > 0 else view.fold()


def chips(bot, **options):
    return match([bot, "raiser"], **QUICK | options).players[0].chips


def test_each_sitting_gets_its_own_copy_and_the_users_is_untouched():
    instance, left = Tiring(), [10]

    def closure(view):
        left[0] -= 1
        return view.call() if left[0] > 0 else view.fold()

    expected = chips(Tiring)
    for bot in (instance, closure, partial(Tiring, 10), Tiring().act):
        assert chips(bot) == chips(bot, debug=True) == expected
    assert instance.left == left == [10]
    assert chips(partial(Tiring, moves=30)) != expected


def test_an_instance_gets_the_runs_dice():
    assert chips(Random()) == chips("random")


def test_objects_are_named_after_their_code():
    bots = [cautious, partial(cautious, odds=2), Honest(), lambda view: view.call(), Honest()]
    names = ["cautious", "cautious,odds=2", "Honest", "lambda", "Honest#2"]
    assert [bot.name for bot in entrants(bots)] == names


def test_every_kind_of_run_takes_them(tmp_path):
    def tight(view):
        return cautious(view, 2)

    assert compare(cautious, tight, against=[Honest()], db=tmp_path / "db", **QUICK).differing_hands
    assert leaks(tight, against=["caller"], hands=20, seed=1, workers=1).player == "tight"
    assert probe(partial(cautious, odds=9), hands=4, holes=30, seed=1, workers=1).hands == 4
    assert duel(Dummy(), Dummy(), rounds=10, seed=1).rounds == 10


def test_a_function_can_be_isolated():
    short = {"hands": 20, "sitting": 10}
    assert chips(lambda view: view.call(), isolate=True, **short) == chips("caller", **short)


def test_a_saved_run_knows_when_an_objects_data_has_changed():
    def code(bot):
        return fingerprint("match", entrants([bot]), {})["code"]

    assert code(Tiring(3)) == code(Tiring(3)) != code(Tiring(4))


def test_what_cannot_be_sent_or_called_is_refused_with_the_reason():
    lock = threading.Lock()

    def guarded(view):
        with lock:
            return view.call()

    with pytest.raises(InputError, match=r"Cannot send guarded to a worker: cannot pickle .*lock"):
        match([guarded, "caller"])
    with pytest.raises(InputError, match="with a view alone"):
        match([lambda: None, "caller"])
    with pytest.raises(InputError, match="function of a view; not 3"):
        match([3, "caller"])
