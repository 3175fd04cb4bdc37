// The CFR pass and its inputs as Python sees them, checked so that a pass stays in bounds.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/vector.h>

#include "bind_arguments.hpp"
#include "cfr.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace feltwork;

namespace {

template <class T, class Shape = nb::ndim<1>>
using ArrayOf = nb::ndarray<T, Shape, nb::c_contig, nb::device::cpu>;
using Ints = ArrayOf<const int32_t>;
using Table = ArrayOf<float, nb::ndim<3>>;

constexpr size_t MAX_PATH_ROWS = 1 << 14;

std::vector<int> checked_values(const Ints& given, int size, int low, int end) {
    std::vector<int> values(given.data(), given.data() + given.size());
    require(int(values.size()) == size, "each holding needs one value");
    for (int value : values) require(value >= low && value < end, "a value is out of range");
    return values;
}

void make_holdings(Holdings* self, ArrayOf<const float> holes, int board_class,
                   std::optional<Ints> buckets,
                   std::optional<ArrayOf<const int32_t, nb::shape<-1, 2>>> cards,
                   std::optional<Ints> ranks,
                   const std::vector<std::pair<Ints, std::shared_ptr<Holdings>>>& branches) {
    require(holes.size() > 0 && holes.size() < 1 << 16 && board_class >= 0, "no such holdings");
    Holdings held;
    held.size = int(holes.size()), held.board_class = board_class;
    held.holes.assign(holes.data(), holes.data() + held.size);
    if (buckets) held.buckets = checked_values(*buckets, held.size, 0, INT32_MAX);
    if (ranks) held.ranks = checked_values(*ranks, held.size, 0, INT32_MAX);
    require(std::is_sorted(held.ranks.begin(), held.ranks.end()), "the ranks must rise");
    if (cards) {
        require(cards->shape(0) == holes.size(), "each holding needs two cards");
        require(ranks || !branches.empty(), "a showdown with cards needs ranks");
        for (const int32_t* two = cards->data(); two < cards->data() + cards->size(); two += 2) {
            require(unsigned(two[0]) < DECK_SIZE && unsigned(two[1]) < DECK_SIZE, "no such card");
            held.cards.push_back({two[0], two[1]});
        }
    }
    for (const auto& [becomes, next] : branches) {
        require(next && next->streets == branches[0].second->streets, "the deals differ in length");
        held.branches.push_back({checked_values(becomes, held.size, -1, next->size), next});
        held.streets = next->streets + 1;
    }
    new (self) Holdings(std::move(held));
}

class Tables {
public:
    Tables(ArrayOf<const int32_t, nb::shape<-1, 5>> nodes, ArrayOf<const float> stakes,
           std::vector<Table> regrets, std::vector<Table> sums)
        : regrets(regrets), sums(sums) {
        const size_t count = nodes.shape(0), streets = regrets.size();
        require(count && stakes.size() == count && sums.size() == streets, "the lengths differ");
        for (size_t s = 0; s < streets; ++s) {
            const Table& table = regrets[s];
            require(table.size() == sums[s].size(), "the regrets and the sums differ in size");
            game.streets.push_back(
                {table.data(), sums[s].data(), table.shape(0), table.shape(1), table.shape(2)});
        }
        const auto* first = reinterpret_cast<const cfr::Node*>(nodes.data());
        game.nodes.assign(first, first + count);
        game.stakes.assign(stakes.data(), stakes.data() + count);
        std::vector<size_t> rows(count);
        for (size_t at = count; at--;) rows[at] = checked_rows(at, rows);
        game.deepest_rows = rows[0] + 6 * streets;
        require(game.deepest_rows < MAX_PATH_ROWS, "the tree is too deep");
    }

    void walk(const Holdings& held, ArrayOf<const float> reach, ArrayOf<float> out, int player, int own,
              int other, float weight, float average_weight, float keep_positive,
              float keep_negative, float rare, uint64_t seed, int threads) {
        require(size_t(held.streets) == game.streets.size(), "the deal has other streets");
        require(int(reach.size()) == held.size && out.size() == reach.size(), "the lengths differ");
        require(unsigned(player) < 2 && unsigned(own) < 3 && unsigned(other) < 2, "no such play");
        const cfr::Pass pass{player, cfr::Strategy(own), cfr::Strategy(other), weight,
                             average_weight, keep_positive, keep_negative, rare, seed};
        const size_t width = checked_width(held, 0);
        const nb::gil_scoped_release released;
        cfr::run(game, pass, held, width, threads, reach.data(), out.data());
    }

private:
    // The rows of scratch space that a walk needs from this node down.
    size_t checked_rows(size_t at, const std::vector<size_t>& rows) const {
        const cfr::Node& node = game.nodes[at];
        const int last = int(game.streets.size()) - 1;
        require(node.street >= 0 && node.street <= last, "no such street");
        if (node.actor == cfr::FOLDED || (node.actor == cfr::SHOWDOWN && node.street == last))
            return 0;
        require(unsigned(node.actor) < 2 && node.count > 0 && node.row >= 0 &&
                    node.first > int64_t(at) && size_t(node.first) + node.count <= rows.size() &&
                    size_t(node.row) + node.count <= game.streets[node.street].rows,
                "the tree is not sound");
        size_t most = 0;
        for (int child = node.first; child < node.first + node.count; ++child) {
            require(game.nodes[child].street >= node.street, "the streets go backwards");
            most = std::max(most, rows[child]);
        }
        return most + 4 * size_t(node.count) + 4;
    }

    size_t checked_width(const Holdings& held, size_t street) const {
        const cfr::Street& table = game.streets[street];
        require(size_t(held.board_class) < table.classes, "no such class of board");
        require(!held.buckets.empty() || size_t(held.size) == table.buckets, "buckets are needed");
        for (int bucket : held.buckets) require(size_t(bucket) < table.buckets, "no such bucket");
        size_t width = std::max(size_t(held.size), table.buckets);
        for (const auto& branch : held.branches)
            width = std::max(width, checked_width(*branch.next, street + 1));
        return width;
    }

    std::vector<Table> regrets, sums;  // Keeps the regrets and the cumulative strategy alive.
    cfr::Game game;
};

}  // namespace

void bind_cfr(nb::module_& m) {
    nb::class_<Holdings>(m, "Holdings", nb::is_final())
        .def("__init__", make_holdings, "holes"_a, nb::kw_only(), "board_class"_a = 0,
             "buckets"_a = nb::none(), "cards"_a = nb::none(), "ranks"_a = nb::none(),
             "branches"_a = nb::tuple())
        .def("against_all", [](const Holdings& held, ArrayOf<const float> reach, ArrayOf<float> out) {
            require(int(reach.size()) == held.size && out.size() == reach.size(), "lengths differ");
            held.against_all(reach.data(), 1, out.data());
        }, nb::arg(), nb::arg().noconvert());
    nb::class_<Tables>(m, "CfrTables", nb::is_final())
        .def(nb::init<ArrayOf<const int32_t, nb::shape<-1, 5>>, ArrayOf<const float>,
                      std::vector<Table>, std::vector<Table>>(),
             nb::arg(), nb::arg(), nb::arg().noconvert(), nb::arg().noconvert())
        .def("walk", &Tables::walk, nb::arg(), nb::arg(), nb::arg().noconvert(), nb::kw_only(),
             "player"_a, "own"_a, "other"_a, "weight"_a = 0.f, "average_weight"_a = 0.f,
             "keep_positive"_a = 1.f, "keep_negative"_a = 1.f, "rare"_a = 0.f, "seed"_a = 0,
             "threads"_a = 1);
}
