// Ring blueprints, their player and the rounds of betting, as Python sees them.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/vector.h>

#include "bind_arguments.hpp"
#include "bind_betting.hpp"
#include "read_cards.hpp"
#include "ring_player.hpp"

namespace nb = nanobind;
using namespace feltwork;
using namespace feltwork::ring;

namespace {

template <class T, Py_ssize_t... SHAPE>
using ConstArray = Array<const T, SHAPE...>;

// A reference's weights are whole numbers of these, so that they add up alike in any order.
constexpr float WEIGHT_STEP = 1.f / 1024, MOST_TOTAL_WEIGHT = 8192;

template <size_t N, class Rows> std::array<float, N> finite_row(const Rows& rows, size_t at) {
    std::array<float, N> row;
    std::copy_n(rows.data() + at * N, N, row.begin());
    require(std::all_of(row.begin(), row.end(), [](float x) { return std::abs(x) < 1e6f; }), "a number is out of range");
    return row;
}

void read_tables(Blueprint& self, ConstArray<int32_t, -1, 3> shapes, ConstArray<float, -1, CLASSES> references) {
    require(shapes.shape(0) % 3 == 1 && references.shape(0) == shapes.shape(0), "a table is missing");
    for (size_t at = 0; at < shapes.shape(0); ++at) {
        Blueprint::Table table{shapes(at, 1), shapes(at, 2), finite_row<CLASSES>(references, at), {}, {}};
        const size_t street = (at + 2) % 3;
        const bool classed = table.classes == FINE_CLASSES[street] || table.classes == COARSE_CLASSES[street];
        require(at ? classed && table.buckets == WIDTHS[street] : table.classes == 1 && table.buckets == CLASSES,
                "a table has the wrong shape");
        for (float& weight : table.reference) weight = std::max(std::round(weight / WEIGHT_STEP), 1.f) * WEIGHT_STEP;
        for (int hand_class : HOLE_CLASSES) table.hole_weights.push_back(table.reference[hand_class]);
        require(sum_of(table.hole_weights.data(), HOLE_COUNT) < MOST_TOTAL_WEIGHT, "a reference is too heavy");
        self.tables.push_back(std::move(table));
    }
}

// The arrays are those of `RingBlueprint`. `unpack` gives a table's parts, and keeps them alive.
void make_blueprint(Blueprint* made, double stack, ConstArray<float, -1, SPOT_FIELDS> spots, ConstArray<float, -1> faced,
                    ConstArray<float, -1, MOST_MOVES> sizes, ConstArray<int32_t, -1> rows, ConstArray<int32_t, -1, 3> trees,
                    ConstArray<float, -1, 7> starts, ConstArray<float, -1, 7> kinds, ConstArray<int32_t, -1> flops,
                    ConstArray<int32_t, -1, 3> shapes, ConstArray<float, -1, CLASSES> references, nb::callable unpack) {
    Blueprint self;
    const size_t count = spots.shape(0);
    require(stack > 0 && stack < 1e9 && faced.size() == count && sizes.shape(0) == count && rows.size() == count &&
                trees.size() && starts.shape(0) == trees.shape(0) && kinds.shape(0) == flops.size(),
            "the arrays differ in length");
    self.stack = stack;
    read_tables(self, shapes, references);
    for (size_t at = 0; at < trees.shape(0); ++at) {
        const Blueprint::Tree tree{trees(at, 0), trees(at, 1), trees(at, 2), finite_row<7>(starts, at)};
        require(size_t(tree.table) < self.tables.size() && (tree.table == PREFLOP) == (at == PREFLOP) &&
                    size_t(tree.first) == self.decisions.size() && tree.first < tree.end && size_t(tree.end) <= count,
                "a tree is not sound");
        self.tables[tree.table].trees.push_back(int(at)), self.trees.push_back(tree);
        for (int i = tree.first; i < tree.end; ++i) {
            Blueprint::Decision decision{finite_row<SPOT_FIELDS>(spots, i), finite_row<1>(faced, i)[0], {}, 0, -1, rows(i)};
            for (int& move = decision.moves; move < MOST_MOVES && std::isfinite(sizes(i, move)); ++move)
                if ((decision.sizes[move] = sizes(i, move)) == 0) decision.call = move;
            require(decision.call >= 0 && decision.call <= 1 && decision.faced >= 0 && decision.row >= 0 &&
                        int64_t(decision.row) + decision.moves <= shapes(tree.table, 0),
                    "a decision is not sound");
            self.decisions.push_back(decision);
        }
    }
    for (const Blueprint::Table& table : self.tables) require(!table.trees.empty(), "a table has no tree");
    for (size_t at = 0; at < flops.size(); ++at) {
        require(size_t(flops(at)) < self.trees.size() && self.trees[flops(at)].table % 3 == 1, "no such flop");
        self.flops.push_back({finite_row<7>(kinds, at), flops(at)});
    }
    self.unpack = [unpack, shapes](int table) {
        const nb::gil_scoped_acquire held;
        const auto parts = nb::cast<ConstArray<uint8_t, -1>>(unpack(table), false);
        require(parts.size() == size_t(shapes(table, 0)) * shapes(table, 1) * shapes(table, 2), "a table is cut short");
        return parts.data();
    };
    new (made) Blueprint(std::move(self));
}

void make_player(Player* made, nb::tuple blueprints, nb::callable solve_short, std::array<int, CLASSES> order) {
    nb::list kept;
    std::vector<Blueprint*> given;
    for (nb::handle each : blueprints) {
        kept.append(each), given.push_back(&nb::cast<Blueprint&>(each));
        require(!given.back()->flops.empty(), "a blueprint has no flops");
    }
    for (int hand_class : order) require(unsigned(hand_class) < CLASSES, "no such class of starting hand");
    const auto solve = [kept, solve_short](double stack) mutable {
        const nb::gil_scoped_acquire held;
        const nb::object solved = solve_short(stack);
        kept.append(solved);
        return &nb::cast<Blueprint&>(solved);
    };
    new (made) Player(given, solve, order);
}

// Where the last of a hand's states lies, and its board.
struct Located {
    Located(Player& player, const nb::list& states, nb::handle cards) {
        require(states.size() > 0, "a hand begins with a state");
        const Betting* state = &nb::cast<const Betting&>(states[0]);
        require(state->steps == 0 && state->street == 0, "the first state is not a hand's first");
        Line line(*state);
        for (size_t i = 1; i < states.size(); ++i) {
            const Betting* next = &nb::cast<const Betting&>(states[i]);
            require(next->steps == int(i) && next->seats == state->seats && next->street - state->street <= 1,
                    "the states are not those of one hand");
            line.add_move(*(state = next));
        }
        require(state->turn >= 0, "the betting is over");
        require(player.plays(*state), "this player has no blueprint for the spot");
        size = read_card_numbers(cards, BOARD_CARDS[state->street], seen, board);
        place = player.locate(line, *state);
    }

    Place place;
    CardSet seen = 0;
    int board[BOARD_SIZE], size;
};

nb::tuple strategy(Player& player, const nb::list& states, nb::handle board) {
    const Located at(player, states, board);
    const size_t moves = at.place.move_count;
    auto chances = std::make_unique<double[]>(moves * HOLE_COUNT);
    bool made[MOST_SLOTS] = {};
    player.each_mix(at.place, at.board, at.size, [&](int hole, const Mix& mix) {
        for (size_t move = 0; move < moves; ++move) made[move] |= (chances[move * HOLE_COUNT + hole] = mix[move]) > 0;
    });
    std::vector<Chips> kept;
    for (size_t move = 0; move < moves; ++move) {
        if (!made[move]) continue;
        std::memmove(&chances[kept.size() * HOLE_COUNT], &chances[move * HOLE_COUNT], HOLE_COUNT * sizeof(double));
        kept.push_back(at.place.moves[move]);
    }
    double* const data = chances.get();
    const nb::capsule owner(chances.release(), [](void* block) noexcept { delete[] static_cast<double*>(block); });
    const nb::ndarray<nb::numpy, const double> rows(data, {kept.size(), size_t(HOLE_COUNT)}, owner);
    return nb::make_tuple(at.place.short_stack, kept, rows);
}

nb::tuple mix(Player& player, const nb::list& states, nb::handle board, nb::handle cards) {
    Located at(player, states, board);
    int hole[2];
    read_card_numbers(cards, 2, at.seen, hole);
    const Mix mix = player.mix(at.place, at.board, at.size, hole[0], hole[1]);
    nb::list taken;
    for (int move = 0; move < at.place.move_count; ++move)
        if (mix[move] > 0) taken.append(nb::make_tuple(at.place.moves[move], mix[move]));
    return nb::make_tuple(at.place.short_stack, nb::tuple(taken));
}

// A round of betting, with the state that it has come to.
struct RoundState : Round {
    explicit RoundState(const Betting& start) : Round(start), state(start) {}
    Betting state;
};

const Betting& in_play(const Betting& state) {
    require(state.turn >= 0, "the betting is over");
    return state;
}

void bind_round(nb::module_& m) {
    const auto of_seats = [](const RoundState& self, const auto& values) {
        return tuple_of(self.state.seats, [&](int seat) { return values[seat]; });
    };
    nb::class_<RoundState>(m, "BettingRound", nb::is_final())
        .def(nb::init<const Betting&>())
        .def_prop_ro("state", [](const RoundState& self) { return self.state; })
        .def_prop_ro("positions", [=](const RoundState& self) { return of_seats(self, self.positions); })
        .def_prop_ro("moves", [=](const RoundState& self) { return of_seats(self, self.moves); })
        .def_prop_ro("raises", [](const RoundState& self) { return self.raises; })
        .def_prop_ro("raiser", [](const RoundState& self) { return self.raiser; })
        .def_prop_ro("unit", [](const RoundState& self) { return self.unit; })
        .def_prop_ro("limpers", [](const RoundState& self) { return seats_in(self.limpers); })
        .def_prop_ro("entered", [](const RoundState& self) { return seats_in(self.entered(self.state)); })
        .def("after", [](RoundState self, const Betting& state) {
            self.add_move(self.state = state);
            return self;
        })
        .def("spot", [](const RoundState& self) {
            const Spot spot = self.spot(in_play(self.state));
            return tuple_of(SPOT_FIELDS, [&](int field) { return spot[field]; });
        })
        .def("pot_kind", [](const RoundState& self) { return self.pot_kind(in_play(self.state).live); })
        .def("summary", [](const RoundState& self) { return self.summary(self.state.live); });
    m.def("size_faced", [](const Betting& state) { return size_faced(in_play(state)); });
    m.def("log_depth", [](const Betting& state) { return log_depth(state, in_play(state).turn); });
}

void bind_translation(nb::module_& m) {
    m.def("pseudo_harmonic", pseudo_harmonic);
    m.def("largest_raise", [](const Betting& state) { return field::can_raise(state) ? largest_raise(state) : 0; });
    m.def("in_pots", [](const Betting& state, Chips total) { return in_pots(in_play(state), total); });
    m.def("legal_moves", [](const Betting& state, const std::vector<double>& sizes) {
        const int count = int(sizes.size());
        for (double size : sizes) require(std::isfinite(size), "a size is not a number");
        return tuple_of(count, [&](int move) { return legal_move(in_play(state), sizes[move], move == count - 1); });
    });
}

}  // namespace

void bind_ring_player(nb::module_& m) {
    bind_round(m), bind_translation(m);
    m.attr("RING_PUSH_FOLD_BB") = Player::PUSH_FOLD_BB;
    m.attr("RING_CHEAP_ODDS") = Player::CHEAP_ODDS;
    nb::class_<Blueprint>(m, "RingIndex", nb::is_final()).def("__init__", make_blueprint);
    nb::class_<Player>(m, "RingPlayer", nb::is_final())
        .def("__init__", make_player)
        .def("strategy", strategy)
        .def("mix", mix);
}
