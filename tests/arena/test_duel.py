import pytest
from helpers import EXAMPLES, write_bot
from run_helpers import move_seconds

from feltwork import BitBot, BitRules, duel


class AllIn(BitBot):
    def bet(self, view):
        return view.max_stake

    def agree(self, view):
        return True


class Timid(BitBot):
    def bet(self, view):
        return view.min_stake

    def agree(self, view):
        return False


def test_rules_can_change_round_by_round():
    result = duel(AllIn, Timid, rounds=4, rules=lambda number: BitRules(min_stake=10 * number))
    assert (result.scores, result.points_per_round) == ((100, -100), 25)


def test_the_croupier_tells_each_bot_its_rules_the_other_card_and_its_scores():
    told = []

    class Diarist(AllIn):
        def introduce(self, rules):
            told.append(rules.max_card)

        def bet(self, view):
            self.card = view.card
            return view.max_stake

        def showdown(self, opponent_card):
            self.due = 200 * ((self.card > opponent_card) - (self.card < opponent_card))

        def end_of_round(self, score):
            assert score == self.due

        def end_of_duel(self, total):
            told.append(total)

    result = duel(AllIn, Diarist, rounds=30, rules=BitRules(max_card=9), seed=1, debug=True)
    assert result.faults == ()
    assert told == [9] * 30 + [result.scores[1]]


def test_a_seed_repeats_a_duel_and_its_interval_covers_the_worked_out_rate():
    one, two = (duel(AllIn, "dummy_bot", rounds=20_000, seed=1) for _ in range(2))
    assert one.scores == two.scores
    # Half the time dummy_bot declines and pays its bet of 10 to 199; showdowns cancel out.
    assert one.low < sum(range(10, 200)) / 191 / 2 < one.high


@pytest.mark.parametrize(
    ("mistake", "kind"),
    [
        ("return 201", "illegal"),
        ("raise KeyError", "exception"),
        ("time.sleep(600)", "timeout"),
        ("sum(range(10**13))", "timeout"),
        ("os._exit(0)", "exit"),
    ],
)
def test_a_fault_stops_the_duel_with_the_score_so_far(tmp_path, mistake, kind):
    body = f"""
        rounds = 0
        def bet(self, view):
            self.rounds += 1
            if self.rounds == 8:
                {mistake}
            return view.max_stake
        def agree(self, view): return True
    """
    result = duel(
        Timid, write_bot(tmp_path, body, base="BitBot"), rules=BitRules(timeout=move_seconds(kind))
    )
    assert (result.rounds, result.scores, result.disqualified) == (7, (-70, 70), "mine")
    assert (result.faults[0].hand, result.faults[0].kind) == (8, kind)


def test_a_bot_that_lacks_a_method_is_disqualified(tmp_path):
    bot = write_bot(tmp_path, "def bet(self, view): return 200", base="BitBot")
    assert duel(bot, EXAMPLES / "high_card.py").faults[0].message == "Mine has no agree method."
