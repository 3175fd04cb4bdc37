// The post-flop solver as Python sees it: arrays over all 1,326 holes, in the real suits.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/vector.h>

#include <cmath>
#include <mutex>
#include <set>

#include "bind_arguments.hpp"
#include "postflop_walk.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace feltwork;
using namespace feltwork::postflop;

namespace {

using Cards = std::vector<int>;

constexpr float STORED_ONE = UINT16_MAX;
constexpr double GOLDEN_RATIO = 1.618033988749895;  // Its multiples spread evenly from 0 to 1.

// The last node is one more showdown, from which equities are read.
std::vector<TreeNode> read_tree(Array<const int32_t, -1, 5> nodes,
                                Array<const float, -1, 3> payoffs, int streets) {
    const size_t count = nodes.shape(0);
    require(count && count < INT32_MAX / 2 && payoffs.shape(0) == count, "the lengths differ");
    std::vector<TreeNode> tree;
    std::vector<int> parent_street(count, -1);
    parent_street[0] = 0;
    for (size_t n = 0; n < count; ++n) {
        const TreeNode node{nodes(n, 0), nodes(n, 1), nodes(n, 2), nodes(n, 3),
                            {payoffs(n, 0), {payoffs(n, 1), payoffs(n, 2)}}};
        const char* unsound = "the tree is not sound";
        require(node.actor >= FOLDED && node.actor < 2 && parent_street[n] >= 0, unsound);
        require(node.street >= parent_street[n] && node.street < streets, unsound);
        require(node.actor != SHOWDOWN || node.street == streets - 1, unsound);
        if (node.actor >= 0) {
            require(node.count > 0 && node.count <= MAX_MOVES && node.first > int(n) &&
                        size_t(node.first) + node.count <= count, unsound);
            for (int child = node.first; child < node.first + node.count; ++child) {
                require(parent_street[child] < 0, unsound);
                parent_street[child] = node.street;
            }
        }
        tree.push_back(node);
    }
    tree.push_back({SHOWDOWN, streets - 1, 0, 0, {0.5f, {0.5f, 0.5f}}});
    return tree;
}

void check_symmetries(const std::vector<Suits>& symmetries, const Cards& board,
                      const std::array<Weights, 2>& ranges) {
    const std::set<Suits> group(symmetries.begin(), symmetries.end());
    const Suits same{0, 1, 2, 3};
    require(!group.empty() && group.size() == symmetries.size(), "the symmetries are no group");
    for (const Suits& a : group)
        require(std::is_permutation(a.begin(), a.end(), same.begin()), "no such symmetry");
    for (const Suits& a : group) {
        for (const Suits& b : group)
            require(group.count({a[b[0]], a[b[1]], a[b[2]], a[b[3]]}),
                    "the symmetries are no group");
        for (const int card : board)
            require(std::count(board.begin(), board.end(), swap_card(a, card)),
                    "the board changes");
        for (const Weights& range : ranges)
            for (int hole = 0; hole < HOLE_COUNT; ++hole)
                require(range[hole] == range[swap_hole(a, hole)], "a range changes");
    }
}

class Solver {
public:
    Solver(Array<const int32_t, -1, 5> nodes, Array<const float, -1, 3> payoffs, const Cards& board,
           Array<const float, 2, HOLE_COUNT> weights, const std::vector<Suits>& symmetries,
           bool compact, int threads) {
        require(board.size() >= 3 && board.size() <= BOARD_SIZE, "a board has 3 to 5 cards");
        require(threads > 0, "there must be a thread");
        Hand cards;
        for (const int card : board) {
            require(unsigned(card) < DECK_SIZE && !(cards.cards() & Hand::of(card).cards()),
                    "no such card");
            cards += Hand::of(card);
        }
        std::array<Weights, 2> ranges;
        for (int p = 0; p < 2; ++p)
            for (int hole = 0; hole < HOLE_COUNT; ++hole) {
                ranges[p][hole] = weights(p, hole);
                require(ranges[p][hole] >= 0 && ranges[p][hole] <= 1, "a weight is out of range");
            }
        check_symmetries(symmetries, board, ranges);
        const int streets = BOARD_SIZE + 1 - int(board.size());
        const std::vector<TreeNode> tree = read_tree(nodes, payoffs, streets);
        const nb::gil_scoped_release released;
        game = std::make_unique<Game>(cut_streets(tree, {0, int(tree.size()) - 1}, streets), cards,
                                      ranges, symmetries, compact);
        const size_t useful = std::clamp<size_t>(game->boards.first.next.size(), 1, threads);
        team.reserve(useful);
        while (team.size() < useful) team.emplace_back(*game);
    }

    void train(int player, float keep_positive, float keep_negative, float weight) {
        walk_whole({Mode::Train, player, keep_positive, keep_negative, weight, next_dither()});
    }

    // The same against this reach in place of the opponent's range. Gives the root's values.
    void train_against(int player, float keep_positive, float keep_negative, float weight,
                       Array<const float, HOLE_COUNT> reach, Array<float, HOLE_COUNT> out) {
        require(player == 0 || player == 1, "no such player");
        const Call call(mutex);
        const Board& board = game->boards.first;
        const Holes &own = board.holes(player), &other = board.holes(1 - player);
        std::vector<float> cfreach(other.padded);
        for (int j = 0; j < other.count; ++j) cfreach[j] = reach(other.holes[j]);
        const Pass pass{Mode::Train, player, keep_positive, keep_negative, weight, next_dither()};
        const float* cfv = walk(pass, board, 0, cfreach.data()).cfv(0);
        std::fill_n(out.data(), out.size(), 0.f);
        for (int i = 0; i < own.count; ++i) out(own.holes[i]) = cfv[i];
    }

    void respond(int player, float trace) { walk_whole({Mode::Respond, player, 1, 1, trace}); }

    void values(int tree_node, const Cards& dealt, int player, bool best, float trace,
                Array<const float, HOLE_COUNT> reach, Array<float, -1, HOLE_COUNT> out) {
        require(player == 0 || player == 1, "no such player");
        const Place place = find(tree_node, dealt);
        require(int(out.shape(0)) == 1 + place.node->count, "the node and each move need a row");
        const Call call(mutex);
        const Places own = place.real_holes(player), other = place.real_holes(1 - player);
        std::vector<float> cfreach(place.board->holes(1 - player).padded);
        for (size_t j = 0; j < other.size(); ++j) cfreach[j] = reach(other[j]);
        Frame& frame = walk({best ? Mode::Best : Mode::Average, player, 1, 1, trace}, *place.board,
                            place.index, cfreach.data());
        std::fill_n(out.data(), out.size(), 0.f);
        for (int row = 0; row <= place.node->count; ++row) {
            const int node = row ? place.node->first + row - 1 : place.index;
            for (size_t i = 0; i < own.size() && frame.reach(node); ++i)
                out(row, own[i]) = frame.cfv(node)[i];
        }
    }

    void strategy(int tree_node, const Cards& dealt, float trace,
                  Array<float, -1, HOLE_COUNT> out) {
        const Place place = find_decision(tree_node, dealt, out.shape(0));
        const Call call(mutex);
        const Places holes = place.real_holes(place.node->actor);
        const float* chances = average(*place.board, *place.node, trace);
        for (int move = 0; move < place.node->count; ++move)
            for (size_t i = 0; i < holes.size(); ++i)
                out(move, holes[i]) = chances[move * game->width + i];
    }

    void lock(int tree_node, const Cards& dealt, Array<const float, -1, HOLE_COUNT> chances) {
        const Place place = find_decision(tree_node, dealt, chances.shape(0));
        const Call call(mutex);
        const Places holes = place.real_holes(place.node->actor);
        const Cells cells = game->cells(*place.board, *place.node);
        std::vector<float> fixed(cells.count, -1.f);
        const int width = cells.count / place.node->count;
        for (int move = 0; move < place.node->count; ++move)
            for (size_t i = 0; i < holes.size(); ++i)
                if (const float chance = chances(move, holes[i]); !std::isnan(chance)) {
                    require(chance >= 0 && chance <= 1, "a chance is out of range");
                    fixed[move * width + i] = chance;
                }
        game->locks[cells.scale] = std::move(fixed);
    }

    size_t chance_count() const {
        size_t count = 0;
        for (const Board* board : game->all_boards)
            for (int p = 0; p < 2; ++p)
                count += size_t(game->streets[board->street].rows[p]) * board->holes(p).count;
        return count;
    }

    void write(float trace, Array<uint16_t, -1> out) {
        require(out.size() == chance_count(), "the lengths differ");
        const Call call(mutex);
        uint16_t* to = out.data();
        each_decision([&](const Board& board, const Node& node) {
            const float* chances = average(board, node, trace);
            const int holes = board.holes(node.actor).count;
            for (int move = 0; move < node.count; ++move, chances += game->width, to += holes)
                for (int i = 0; i < holes; ++i) to[i] = uint16_t(chances[i] * STORED_ONE + 0.5f);
        });
    }

    void read(Array<const uint16_t, -1> chances) {
        require(chances.size() == chance_count(), "the lengths differ");
        const Call call(mutex);
        const uint16_t* from = chances.data();
        each_decision([&](const Board& board, const Node& node) {
            const Decision decision = game->open(board, node, team[0].spare.data(), false);
            const int holes = board.holes(node.actor).count;
            for (int move = 0; move < node.count; ++move, from += holes)
                std::copy_n(from, holes, decision.sums + move * decision.width);
            game->sums.close<Floats4>(game->cells(board, node), decision.sums, 0.5f);
        });
    }

private:
    struct Call {  // Other Python threads run meanwhile, but only one is in this solver.
        explicit Call(std::mutex& mutex) : held(mutex) {}
        const nb::gil_scoped_release released;
        const std::lock_guard<std::mutex> held;
        [[maybe_unused]] const NoSubnormals quick;
    };

    struct Place {
        const Board* board;
        const Node* node;
        int index;
        Suits real;  // Turns the suits of the board that was solved into those asked for.

        Places real_holes(int player) const {
            Places holes = board->holes(player).holes;
            for (uint16_t& hole : holes) hole = uint16_t(swap_hole(real, hole));
            return holes;
        }
    };

    std::unique_ptr<Game> game;
    std::vector<Walker> team;
    std::vector<float> ones, mix;
    double dither = 0;
    std::mutex mutex;

    float next_dither() { return float(dither = std::fmod(dither + GOLDEN_RATIO, 1.0)); }

    Place find(int tree_node, const Cards& dealt) const {
        const Board* board = &game->boards.first;
        Suits solved{0, 1, 2, 3}, real{};
        for (const int card : dealt) {
            require(unsigned(card) < board->deals.size(), "no such card can come");
            const Board::Deal& deal = board->deals[swap_card(solved, card)];
            require(deal.next >= 0, "no such card can come");
            for (int& suit : solved) suit = deal.suits[suit];
            board = &board->next[deal.next];
        }
        for (int suit = 0; suit < SUIT_COUNT; ++suit) real[solved[suit]] = suit;
        const Street& street = game->streets[board->street];
        require(size_t(tree_node) < street.places.size() && street.places[tree_node] >= 0,
                "no such node on this street");
        return {board, &street.nodes[street.places[tree_node]], street.places[tree_node], real};
    }

    Place find_decision(int tree_node, const Cards& dealt, size_t moves) const {
        const Place place = find(tree_node, dealt);
        require(place.node->actor >= 0, "no one acts at this node");
        require(size_t(place.node->count) == moves, "each move needs a row");
        return place;
    }

    Frame& walk(const Pass& pass, const Board& board, int node, const float* cfreach) {
        const auto& groups = game->streets[board.street].groups;
        const Group& group = *std::partition_point(
            groups.begin(), groups.end(), [=](const Group& each) { return each.end <= node; });
        Frame& frame = team[0].frames[board.street];
        frame.start(group);
        frame.reach(node) = cfreach;
        team[0].pass = pass;
        team[0].walk(board, group, &team);
        return frame;
    }

    void walk_whole(const Pass& pass) {
        require(pass.traverser == 0 || pass.traverser == 1, "no such player");
        const Call call(mutex);
        const Board& board = game->boards.first;
        walk(pass, board, 0, board.holes(1 - pass.traverser).weights.data());
    }

    // The average strategy, in rows that are `game->width` apart.
    const float* average(const Board& board, const Node& node, float trace) {
        ones.resize(game->width, 1.f), mix.resize(MAX_MOVES * game->width);
        const Kernel<Floats4, 0> kernel{game->open(board, node, team[0].spare.data()),
                                        {Mode::Average, 0, 1, 1, trace}};
        kernel.split(ones.data(), mix.data(), game->width);
        return mix.data();
    }

    template <class Work> void each_decision(const Work& work) {
        for (const Board* board : game->all_boards)
            for (const Node& node : game->streets[board->street].nodes)
                if (node.actor >= 0) work(*board, node);
    }
};

}  // namespace

void bind_postflop(nb::module_& m) {
    nb::class_<Solver>(m, "PostflopTables", nb::is_final())
        .def(nb::init<Array<const int32_t, -1, 5>, Array<const float, -1, 3>, const Cards&,
                      Array<const float, 2, HOLE_COUNT>, const std::vector<Suits>&, bool, int>(),
             "nodes"_a, "payoffs"_a, "board"_a, "ranges"_a, "symmetries"_a, "compact"_a,
             "threads"_a)
        .def("train", &Solver::train)
        .def("train_against", &Solver::train_against, "player"_a, "keep_positive"_a,
             "keep_negative"_a, "weight"_a, "reach"_a, "out"_a.noconvert())
        .def("respond", &Solver::respond)
        .def("values", &Solver::values, "node"_a, "dealt"_a, "player"_a, "best"_a, "trace"_a,
             "reach"_a, "out"_a.noconvert())
        .def("strategy", &Solver::strategy, "node"_a, "dealt"_a, "trace"_a, "out"_a.noconvert())
        .def("lock", &Solver::lock)
        .def("write", &Solver::write, "trace"_a, "out"_a.noconvert())
        .def("read", &Solver::read)
        .def_prop_ro("chance_count", &Solver::chance_count);
}
