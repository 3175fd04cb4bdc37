// The reading of ring hands by habits, and the rollouts, as Python sees them.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/vector.h>

#include "bind_arguments.hpp"
#include "read_cards.hpp"
#include "ring_rollouts.hpp"

namespace nb = nanobind;
using namespace feltwork;
using namespace feltwork::ring;

namespace {

using Terms = Array<const double, -1, -1, HABITS>;  // Seats x terms x habits.

constexpr size_t MOST_MOVES_READ = 60;  // So that a product of chances stays far above the smallest double.

struct Reader {
    Reader(Player& player, Array<const int32_t, HABIT_CONTEXTS, -1> given)
        : baseline(player), terms(given.data(), given.data() + given.size()) {
        require(!terms.empty() && *std::min_element(terms.begin(), terms.end()) >= 0, "a context has no term");
        term_count = size_t(*std::max_element(terms.begin(), terms.end())) + 1;
    }

    Beliefs beliefs(const Terms& means, const Terms& variances, int seats) const {
        for (const Terms* each : {&means, &variances}) {
            require(each->shape(0) == size_t(seats) && each->shape(1) == term_count, "each seat needs each term");
            require(std::all_of(each->data(), each->data() + each->size(), [](double x) { return std::abs(x) < 1e6; }),
                    "a term is out of range");
        }
        return {terms.data(), terms.size() / HABIT_CONTEXTS, term_count, means.data(), variances.data()};
    }

    void check(const std::vector<Betting>& states) const {
        require(!states.empty() && states.size() <= MOST_MOVES_READ + 1, "a hand has too few or too many states");
        require(states[0].street == 0 && states[0].seats > 2 && baseline.player.plays(states[0]), "this is no ring hand");
        for (size_t i = 0; i < states.size(); ++i) {
            const Betting &state = states[i], &before = states[i ? i - 1 : 0];
            const bool follows = !i || (state.last.seat == before.turn && state.last.street == before.street);
            require(state.steps == int(i) && state.seats == before.seats && follows, "the states are not those of one hand");
        }
    }

    Baseline baseline;
    std::vector<int32_t> terms;
    size_t term_count;
};

// Returns the number of moves that were weighed, each of which fills a row of `places` and `found`.
size_t weigh(Reader& self, const std::vector<Betting>& states, nb::handle cards, const Terms& means,
             const Terms& variances, Array<const double, -1, HOLE_COUNT> revealed, Array<double, -1> log_ratios,
             Array<int32_t, -1, 2> places, Array<double, -1, 2, HABITS> found) {
    self.check(states);
    const int seats = states[0].seats;
    const Beliefs beliefs = self.beliefs(means, variances, seats);
    require(std::all_of(variances.data(), variances.data() + variances.size(), [](double x) { return x > 0; }),
            "a variance is above zero");
    require(revealed.shape(0) == size_t(seats) && log_ratios.size() == size_t(seats), "each seat needs a row");
    require(std::min(places.shape(0), found.shape(0)) + 1 >= states.size(), "each move needs a row");
    KnownBoard board;
    CardSet seen = 0;
    read_card_numbers(cards, BOARD_CARDS[states.back().last.street], seen, board.cards);
    unsigned wanted = 0;
    for (int seat = 0; seat < seats; ++seat)
        wanted |= unsigned(std::any_of(&revealed(seat, 0), &revealed(seat, 0) + HOLE_COUNT, [](double x) { return x > 0; })) << seat;
    Course course(states[0]);
    const std::deque<SeenMove> moves = seen_moves(self.baseline, course, states, board, wanted);

    size_t rows = 0;
    for (int seat = 0; seat < seats; ++seat) {
        log_ratios(seat) = 0;
        if (!Betting::has(wanted, seat)) continue;
        ByHole learned, usual;
        for (int hole = 0; hole < HOLE_COUNT; ++hole) learned[hole] = HOLE_HANDS[hole].cards() & seen ? 0 : revealed(seat, hole);
        usual = learned;
        for (const SeenMove& move : moves)
            if (move.seat == seat) move.narrow(learned, Bend(beliefs.sum(beliefs.means, seat, move.context))), move.narrow(usual, {});
        double by_habits = 0, by_blueprint = 0;
        for (int hole = 0; hole < HOLE_COUNT; ++hole) by_habits += learned[hole], by_blueprint += usual[hole];
        if (!(by_habits > 0 && by_blueprint > 0)) continue;
        log_ratios(seat) = std::log(by_habits / by_blueprint);
        for (const SeenMove& move : moves) {
            if (move.seat != seat) continue;
            const auto evidence = evidence_of(move, learned, beliefs);
            places(rows, 0) = seat, places(rows, 1) = move.context;
            for (int habit = 0; habit < HABITS; ++habit)
                found(rows, 0, habit) = evidence[habit].slope, found(rows, 1, habit) = evidence[habit].curvature;
            ++rows;
        }
    }
    return rows;
}

void make_rollouts(Rollouts* made, Reader& reader, const std::vector<Betting>& states, nb::handle cards, nb::handle hole,
                   const Terms& means, uint64_t seed) {
    reader.check(states);
    const Betting& now = states.back();
    require(now.turn >= 0, "the betting is over");
    const Beliefs beliefs = reader.beliefs(means, means, now.seats);
    KnownBoard board;
    CardSet seen = 0;
    int own[2];
    read_card_numbers(cards, BOARD_CARDS[now.street], seen, board.cards), read_card_numbers(hole, 2, seen, own);
    const unsigned others = now.live & ~(1u << now.turn);
    Course course(states[0]);
    const std::deque<SeenMove> moves = seen_moves(reader.baseline, course, states, board, others);

    std::vector<Habits> habits(size_t(now.seats) * HABIT_CONTEXTS);
    std::vector<double> ranges;
    for (int seat = 0; seat < now.seats; ++seat) {
        if (!Betting::has(others, seat)) continue;
        Habits* const own_habits = &habits[size_t(seat) * HABIT_CONTEXTS];
        for (int context = 0; context < HABIT_CONTEXTS; ++context) own_habits[context] = beliefs.sum(beliefs.means, seat, context);
        ByHole range;
        for (int each = 0; each < HOLE_COUNT; ++each) range[each] = !(HOLE_HANDS[each].cards() & seen);
        for (const SeenMove& move : moves)
            if (move.seat == seat) move.narrow(range, Bend(own_habits[move.context]));
        const double most = *std::max_element(range.begin(), range.end());
        for (double weight : range) ranges.push_back(weight / most);
    }
    std::vector<Hand> dealt;
    for (int i = 0; i < BOARD_CARDS[now.street]; ++i) dealt.push_back(Hand::of(board.cards[i]));
    const auto [low, high] = std::minmax(own[0], own[1]);
    Dealer dealer(ALL_HOLES[high * (high - 1) / 2 + low], dealt, ranges.data(), count_of(others), seed);
    new (made) Rollouts(reader.baseline, course, board, std::move(dealer), std::move(habits));
}

std::vector<Chips> moves_of(const Rollouts& self) {
    const Place& place = self.first_choice().place;
    return {place.moves, place.moves + place.move_count};
}

// It keeps the GIL, since the ring player is shared and may call Python for a table.
void play(Rollouts& self, const std::vector<int>& slots, Array<double, -1, -1> out) {
    require(out.shape(0) == slots.size(), "each move needs a row");
    for (int slot : slots) require(slot >= 0 && slot < self.first_choice().place.move_count, "no such move");
    for (size_t trial = 0; trial < out.shape(1); ++trial) {
        self.deal();
        for (size_t i = 0; i < slots.size(); ++i) out(i, trial) = self.play(slots[i]);
    }
}

}  // namespace

void bind_ring_habits(nb::module_& m) {
    const auto in = nb::arg();
    const auto out = nb::arg().noconvert();
    m.attr("HABIT_CONTEXT_SHAPE") = nb::make_tuple(STREETS, RAISE_COUNTS, ROLES, PRICE_CLASSES);
    m.attr("RING_MOVES_READ") = MOST_MOVES_READ;
    nb::class_<Reader>(m, "RingReader", nb::is_final())
        .def(nb::init<Player&, Array<const int32_t, HABIT_CONTEXTS, -1>>(), nb::keep_alive<1, 2>())
        .def("weigh", weigh, in, in, in, in, in, out, out, out);
    nb::class_<Rollouts>(m, "RingRollouts", nb::is_final())
        .def("__init__", make_rollouts, nb::keep_alive<1, 2>())
        .def_prop_ro("moves", moves_of)
        .def("play", play, in, out);
}
