// Observations, menus and the tables of a VectorEnv, as Python sees them.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/vector.h>

#include <mutex>
#include <optional>

#include "bind_arguments.hpp"
#include "bind_betting.hpp"
#include "env_tables.hpp"
#include "read_cards.hpp"
#include "view.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace feltwork;
using namespace feltwork::env;

namespace {

using Numbers = Array<const int64_t, -1>;
using Observations = Array<float, -1, FEATURES>;
using Moves = Array<int64_t, -1, -1>;

Observation* rows_of(Observations observations, Moves moves, size_t count, const Menu& menu) {
    require(observations.shape(0) == count && moves.shape(0) == count && moves.shape(1) == menu.size(),
            "an array has the wrong shape");
    return reinterpret_cast<Observation*>(observations.data());
}

// Rows are cleared a few at a time, just before they are filled: quicker than one by one, and still in the cache.
Observation& cleared(Observation* rows, size_t row, size_t count) {
    constexpr size_t BLOCK_ROWS = 16;
    if (row % BLOCK_ROWS == 0) std::memset(rows + row, 0, std::min(BLOCK_ROWS, count - row) * sizeof *rows);
    return rows[row];
}

void observe_views(const Observer& observer, nb::list views, const Menu& menu, Observations observations, Moves moves) {
    const size_t count = views.size();
    Observation* const rows = rows_of(observations, moves, count, menu);
    nb::object known_setup;
    Chips big_blind = 0;
    for (size_t row = 0; row < count; ++row) {
        const nb::object view = views[row];
        const ViewParts parts = parts_of(view);
        const Betting& state = *parts.betting;
        require(state.turn >= 0, "the betting is over");
        const nb::tuple context = nb::cast<nb::tuple>(parts.context);
        if (const nb::object setup = context[0]; !setup.is(known_setup))
            big_blind = nb::cast<Chips>((known_setup = setup).attr("big_blind"));
        const nb::list states = nb::cast<nb::list>(context[2]);
        Aggression aggression;
        for (int step = 1; step <= state.steps; ++step) aggression.add_move(nb::cast<const Betting&>(states[step]));

        CardSet seen = 0;
        int board[BOARD_SIZE], hole[2];
        read_card_numbers(parts.board, BOARD_CARDS[state.street], seen, board);
        const bool known = nb::len(parts.hole) && read_card_numbers(parts.hole, 2, seen, hole);
        observer.observe(state, aggression, std::max<Chips>(big_blind, 1), known ? hole : nullptr, board,
                         cleared(rows, row, count));
        menu.list_moves(state, &moves(row, 0));
    }
}

// Its long calls release the GIL, so each call takes the lock.
struct LockedTables : Tables {
    using Tables::Tables;
    std::mutex lock;
    nb::object ring_players;  // keeps them alive

    size_t checked(int64_t table) const {
        require(size_t(table) < tables.size(), "there is no such table");
        return size_t(table);
    }
};

struct Held : std::unique_lock<std::mutex> {
    explicit Held(LockedTables& self) : unique_lock(self.lock, std::try_to_lock) {
        if (!owns_lock()) throw std::runtime_error("another thread is using these tables");
    }
};

// Blueprints and their caches are shared with the rest of the process, so they are played under the GIL.
struct Playing : Held {
    explicit Playing(LockedTables& self) : Held(self) {
        if (!self.game.has_blueprints()) released.emplace();
    }
    std::optional<nb::gil_scoped_release> released;
};

PerSeat<BlueprintSeat> read_blueprints(nb::dict given, int seats, int learners) {
    PerSeat<BlueprintSeat> blueprints{};
    for (auto [key, pair] : given) {
        const int player = nb::cast<int>(key);
        require(learners <= player && 0 <= player && player < seats && seats > 2, "no blueprint can play there");
        blueprints[player] = {&nb::cast<ring::Player&>(pair[0]), nb::cast<int>(pair[1])};
    }
    return blueprints;
}

PerSeat<Chips> per_seat(const std::vector<Chips>& chips, int seats) {
    require(chips.size() == size_t(seats), "each seat needs a stack, an ante and a blind");
    PerSeat<Chips> all{};
    for (int s = 0; s < seats; ++s) require((all[s] = chips[s]) >= 0, "an amount is negative");
    return all;
}

void make_tables(LockedTables* made, size_t count, uint64_t seed, std::vector<Betting> openings,
                 const std::vector<Chips>& stacks, const std::vector<Chips>& antes, const std::vector<Chips>& blinds,
                 bool live_antes, Chips big_blind, std::array<Chips, 2> stack_range, bool all_in_ev, int learners,
                 bool waits_at_end, nb::dict blueprints) {
    require(!openings.empty() && openings.size() <= size_t(openings[0].seats), "each place of the button needs an opening");
    const int seats = openings[0].seats;
    for (const Betting& opening : openings) require(opening.seats == seats && !opening.steps, "an opening is not one");
    const auto [least, most] = stack_range;
    require(big_blind > 0 && (most ? 0 < least && least <= most && most < Chips(1) << 50 : !least), "an amount is out of range");
    new (made) LockedTables({std::move(openings), per_seat(stacks, seats), per_seat(antes, seats), per_seat(blinds, seats),
                             live_antes, big_blind, least, most, all_in_ev, learners, waits_at_end,
                             read_blueprints(blueprints, seats, learners)},
                            count, seed);
    made->ring_players = blueprints.attr("copy")();
}

const Table& dealt(const LockedTables& self, int64_t t) {
    const Table& table = self.tables[self.checked(t)];
    require(table.hand.shift >= 0, "the table has not been dealt");
    return table;
}

void next_hands(LockedTables& self, Numbers at) {
    const Playing playing(self);
    for (size_t i = 0; i < at.size(); ++i) self.next_hand(self.checked(at(i)));
}

void play(LockedTables& self, Numbers at, Numbers moves) {
    require(at.size() == moves.size(), "each table needs a move");
    const Playing playing(self);
    for (size_t i = 0; i < at.size(); ++i) {
        require(is_legal_move(dealt(self, at(i)).state, moves(i)), "a move is not legal");
        self.play(at(i), moves(i));
    }
}

void observe_tables(LockedTables& self, const Observer& observer, Numbers at, const Menu& menu,
                    Observations observations, Moves moves) {
    Observation* const rows = rows_of(observations, moves, at.size(), menu);
    const Held held(self);
    const nb::gil_scoped_release released;
    for (size_t i = 0; i < at.size(); ++i) {
        const Table& table = dealt(self, at(i));
        require(table.state.turn >= 0, "the betting is over");
        observer.observe(table.state, table.aggression, self.game.big_blind, table.hand.hole(table.state.turn),
                         table.hand.cards, cleared(rows, i, at.size()));
        menu.list_moves(table.state, &moves(i, 0));
    }
}

void list_turns(LockedTables& self, Array<int64_t, -1> players) {
    require(players.size() == self.tables.size(), "an array has the wrong shape");
    const Held held(self);
    for (size_t t = 0; t < players.size(); ++t) {
        const Table& table = dealt(self, t);
        players(t) = table.state.turn < 0 ? -1 : table.player_in(table.state.turn);
    }
}

void take_results(LockedTables& self, Array<bool, -1> done, Array<float, -1, -1> rewards) {
    require(done.size() == self.done.size() && rewards.size() == self.rewards.size(), "an array has the wrong shape");
    const Held held(self);
    std::copy(self.done.begin(), self.done.end(), done.data());
    std::copy(self.rewards.begin(), self.rewards.end(), rewards.data());
    std::fill(self.done.begin(), self.done.end(), 0), std::fill(self.rewards.begin(), self.rewards.end(), 0.f);
}

nb::object record(LockedTables& self, int64_t t, bool rewarded) {
    const Held held(self);
    const Table& table = dealt(self, t);
    const Record& hand = rewarded ? table.rewarded : table.hand;
    if (hand.shift < 0) return nb::none();
    const int seats = table.state.seats;
    return nb::make_tuple(hand.shift, tuple_of(seats, [&](int s) { return hand.stacks[s]; }),
                          tuple_of(BOARD_SIZE + 2 * seats, [&](int i) { return hand.cards[i]; }), hand.moves);
}

std::vector<Chips> moves_from(LockedTables& self, int64_t t, size_t start) {
    const Held held(self);
    const std::vector<Chips>& moves = dealt(self, t).hand.moves;
    return {moves.begin() + std::min(start, moves.size()), moves.end()};
}

}  // namespace

void bind_env(nb::module_& m) {
    const auto exact = nb::arg().noconvert();
    m.attr("FEATURES") = FEATURES;
    nb::exception<IdleTable>(m, "IdleTableError");
    nb::class_<Menu>(m, "MenuShares", nb::is_final()).def("__init__", [](Menu* made, std::vector<double> shares) {
        for (double share : shares) require(share >= 0, "a share of the pot must be 0 or more");
        new (made) Menu{std::move(shares)};
    });
    nb::class_<Observer>(m, "Observer", nb::is_final())
        .def(nb::init<const std::array<float, BUCKETS>&>())
        .def("observe", observe_views, nb::arg(), nb::arg(), exact, exact);
    nb::class_<LockedTables>(m, "EnvTables", nb::is_final())
        .def("__init__", make_tables, nb::kw_only(), "count"_a, "seed"_a, "openings"_a, "stacks"_a, "antes"_a, "blinds"_a,
             "live_antes"_a, "big_blind"_a, "stack_range"_a, "all_in_ev"_a, "learners"_a, "waits_at_end"_a,
             "blueprints"_a)
        .def_ro("hands", &LockedTables::hands)
        .def_ro("winnings", &LockedTables::winnings)
        .def("next_hands", next_hands)
        .def("play", play)
        .def("observe", observe_tables, nb::arg(), nb::arg(), nb::arg(), exact, exact)
        .def("list_turns", list_turns, exact)
        .def("take_results", take_results, exact, exact)
        .def("deals", [](LockedTables& self, int64_t t) { return dealt(self, t).deals; })
        .def("record", record)
        .def("moves", moves_from);
}
