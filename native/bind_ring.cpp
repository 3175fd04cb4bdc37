// The ring solvers as Python sees them, checked so that a pass stays in bounds.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/vector.h>

#include "bind_arguments.hpp"
#include "read_cards.hpp"
#include "ring_boards.hpp"
#include "ring_preflop.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace feltwork;
using namespace feltwork::ring;

namespace {

using Reference = Array<const float, CLASSES>;
using ByKind = Array<float, -1, MOST_PLAYERS, CLASSES>;

void require_weights(const float* weights, size_t count) {
    for (size_t i = 0; i < count; ++i) require(weights[i] > 0 && weights[i] < 1e6f, "a weight is out of range");
}

// Nodes come as the bytes of a NumPy record array with the struct's fields.
template <class Node> std::vector<Node> read_nodes(const nb::bytes& bytes) {
    require(bytes.size() && bytes.size() % sizeof(Node) == 0, "these are no nodes");
    std::vector<Node> nodes(bytes.size() / sizeof(Node));
    std::memcpy(nodes.data(), bytes.c_str(), bytes.size());
    return nodes;
}

template <class Node> void require_decision(const std::vector<Node>& nodes, size_t at, size_t rows, int seats) {
    const Node& node = nodes[at];
    require(node.actor < seats && node.live >> node.actor & 1 && node.count > 0 && node.count <= MOST_ACTIONS &&
                node.first > int64_t(at) && size_t(node.first) + node.count <= nodes.size() && node.row >= 0 &&
                size_t(node.row) + node.count <= rows,
            "the tree is not sound");
}

// With `pooled`, every board is of the first class.
void make_board(Board* self, nb::handle given, bool pooled) {
    CardSet seen = 0;
    int cards[BOARD_SIZE];
    Hand dealt[BOARD_SIZE + 1];
    read_card_numbers(given, BOARD_SIZE, seen, cards);
    for (int i = 0; i < BOARD_SIZE; ++i) dealt[i + 1] = dealt[i] + Hand::of(cards[i]);
    new (self) Board{{Ranking(dealt[3]), Ranking(dealt[4]), Ranking(dealt[5])}, {}};
    for (int street = FLOP; street <= RIVER && !pooled; ++street) {
        const Texture texture(cards, street + 3);
        self->classes[0][street] = texture.fine(), self->classes[1][street] = texture.coarse();
    }
}

class Postflop {
public:
    using Table = Array<float, -1, -1, -1>;

    Postflop(const nb::bytes& bytes, std::array<Table, 3> regrets, std::array<Table, 3> cumulative, bool coarse)
        : nodes(read_nodes<StreetNode>(bytes)), regrets(regrets), cumulative(cumulative), coarse(coarse) {
        for (int s : {FLOP, TURN, RIVER}) {
            require(int(regrets[s].shape(2)) == WIDTHS[s] && regrets[s].size() == cumulative[s].size(),
                    "a table has the wrong shape");
            tables[s] = {regrets[s].data(), cumulative[s].data(), regrets[s].shape(0), regrets[s].shape(1)};
        }
    }

    void train(size_t root, const std::vector<const Board*>& boards, Reference reference,
               Array<const float, -1, CLASSES> ranges, Array<double, -1, CLASSES> gains,
               Array<double, -1, CLASSES> counts, float regret_weight, float average_weight,
               float keep_negative, float full_walk_reach, uint64_t seed) {
        const size_t players = ranges.shape(0);
        require(players > 1 && players <= MOST_PLAYERS && gains.shape(0) == players && counts.shape(0) == players,
                "each player needs a row");
        std::vector<int> checked(nodes.size(), -1);
        require(depth_below(root, FLOP, (1 << players) - 1, true, checked) < MOST_DEPTH, "the tree is too deep");
        require_weights(reference.data(), CLASSES), require_weights(ranges.data(), ranges.size());
        for (const Board* board : boards)
            for (int s : {FLOP, TURN, RIVER})
                require(board && size_t(board->classes[coarse][s]) < tables[s].classes, "no such class of board");
        const nb::gil_scoped_release released;
        [[maybe_unused]] const NoSubnormals quick;
        PostflopPass pass(nodes.data(), tables, {regret_weight, average_weight, keep_negative, full_walk_reach}, seed);
        for (size_t i = 0; i < boards.size(); ++i) {
            pass.classes = boards[i]->classes[coarse].data();
            train_on(pass, nodes[root], int(i % players), *boards[i], reference.data(), ranges.data(),
                     gains.data(), counts.data());
        }
    }

private:
    // Checks the graph below a node. `checked` holds the street and depth of those seen before.
    int depth_below(size_t at, int street, int live, bool is_root, std::vector<int>& checked) const {
        require(at < nodes.size() && street <= RIVER, "the tree is not sound");
        const StreetNode& node = nodes[at];
        require(is_root ? node.live == live : !(node.live & ~live), "the players are not those of the street");
        if (checked[at] >= 0) {
            require(checked[at] % 3 == street, "a node is on two streets");
            return checked[at] / 3;
        }
        int depth = 3;
        if (node.actor == NEXT_STREET)
            depth = depth_below(node.first, street + 1, (1 << __builtin_popcount(node.live)) - 1, true, checked);
        else if (node.actor >= 0) require_decision(nodes, at, tables[street].rows, MOST_PLAYERS);
        else require(node.actor >= FOLDED, "no such node");
        for (int a = 0; a < node.count && node.actor >= 0; ++a)
            depth = std::max(depth, depth_below(node.first + a, street, node.live, false, checked));
        checked[at] = 3 * (depth + 1) + street;
        return depth + 1;
    }

    std::vector<StreetNode> nodes;
    std::array<Table, 3> regrets, cumulative;  // Keeps the arrays alive.
    StreetTables tables[3];
    bool coarse;
};

class Preflop {
public:
    Preflop(const nb::bytes& bytes, Array<float, 3, -1, CLASSES> learned, Array<const float, CLASSES, CLASSES> wins,
            ByKind corrections, ByKind arrivals)
        : nodes(read_nodes<PreflopNode>(bytes)), learned(learned), wins(wins), corrections(corrections),
          arrivals(arrivals) {
        require(corrections.size() == arrivals.size(), "the corrections and the arrivals differ in size");
        std::vector<int> depths(nodes.size());
        for (size_t at = nodes.size(); at--;) {
            const PreflopNode& node = nodes[at];
            require(node.pot_kind < 0 || (size_t(node.pot_kind) < arrivals.shape(0) &&
                                          __builtin_popcount(node.live) <= MOST_PLAYERS),
                    "no such kind of pot");
            if (node.actor < 0) continue;
            require_decision(nodes, at, learned.shape(1), MAX_SEATS);
            depths[at] = 1 + *std::max_element(&depths[node.first], &depths[node.first] + node.count);
        }
        require(depths[0] < MOST_DEPTH, "the tree is too deep");
        const size_t size = learned.size() / 3;
        tables = {learned.data(), learned.data() + size, learned.data() + 2 * size,
                  wins.data(),    corrections.data(),    arrivals.data()};
    }

    ByClass walk(int traverser, int mode, float keep_positive, float keep_negative, float average_weight,
                 float advantage_step) {
        require(unsigned(traverser) < MAX_SEATS && unsigned(mode) < 3, "no such seat or mode");
        const nb::gil_scoped_release released;
        [[maybe_unused]] const NoSubnormals quick;
        ByClass values;
        const Discounts discounts{keep_positive, keep_negative, average_weight, advantage_step};
        PreflopPass(nodes.data(), tables, Mode(mode), discounts, traverser).run(values);
        return values;
    }

private:
    std::vector<PreflopNode> nodes;
    Array<float, 3, -1, CLASSES> learned;  // These keep the arrays alive.
    Array<const float, CLASSES, CLASSES> wins;
    ByKind corrections, arrivals;
    PreflopTables tables;
};

}  // namespace

void bind_ring(nb::module_& m) {
    const auto exact = nb::arg().noconvert();
    const auto by_street = [](const int* each) { return nb::make_tuple(each[FLOP], each[TURN], each[RIVER]); };
    m.attr("RING_BUCKETS") = by_street(WIDTHS);
    m.attr("RING_FINE_CLASSES") = by_street(FINE_CLASSES);
    m.attr("RING_COARSE_CLASSES") = by_street(COARSE_CLASSES);
    nb::class_<Board>(m, "RingBoard", nb::is_final()).def("__init__", make_board).def_ro("classes", &Board::classes);
    nb::class_<Postflop>(m, "RingPostflop", nb::is_final())
        .def(nb::init<const nb::bytes&, std::array<Postflop::Table, 3>, std::array<Postflop::Table, 3>, bool>(),
             nb::arg(), exact, exact, nb::arg())
        .def("train", &Postflop::train, nb::arg(), nb::arg(), nb::arg(), nb::arg(), exact, exact, nb::kw_only(),
             "regret_weight"_a, "average_weight"_a, "keep_negative"_a, "full_walk_reach"_a, "seed"_a);
    nb::class_<Preflop>(m, "RingPreflop", nb::is_final())
        .def(nb::init<const nb::bytes&, Array<float, 3, -1, CLASSES>, Array<const float, CLASSES, CLASSES>, ByKind, ByKind>(),
             nb::arg(), exact, nb::arg(), exact, exact)
        .def("walk", &Preflop::walk, nb::arg(), nb::arg(), nb::kw_only(), "keep_positive"_a = 1.f,
             "keep_negative"_a = 1.f, "average_weight"_a = 0.f, "advantage_step"_a = 0.f);
}
