// Equity between ranges, for Python.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/vector.h>

#include "equity.hpp"
#include "read_cards.hpp"

namespace nb = nanobind;
using namespace feltwork;

namespace {

using Weights = nb::ndarray<const double, nb::shape<-1, HOLE_COUNT>, nb::c_contig, nb::device::cpu>;

void make_spot(Spot* spot, const Weights& weights, nb::handle board, nb::handle dead) {
    CardSet seen = 0;
    const Hand shared = read_hand(board, 0, BOARD_SIZE, seen);
    read_cards(dead, 0, DECK_SIZE, seen, [](Hand) {});
    if (weights.shape(0) > MAX_PLAYERS) throw nb::value_error("2 to 10 ranges");
    new (spot) Spot(weights.data(), int(weights.shape(0)), shared, seen);
}

std::vector<size_t> range_sizes(const Spot& spot) {
    std::vector<size_t> sizes;
    for (int p = 0; p < spot.players; ++p) sizes.push_back(spot.ranges[p].size());
    return sizes;
}

template <class Job, class... Part>
std::vector<double> run_part(const Job& job, Part... part) {
    nb::gil_scoped_release unlocked;
    const Tally tally = job.tally(part...);
    std::vector<double> sums{tally.showdowns, tally.weight};
    for (const auto& player : tally.players)
        sums.insert(sums.end(), {player.wins, player.ties, player.share, player.share_squared});
    return sums;
}

}  // namespace

void bind_equity(nb::module_& m) {
    nb::class_<Spot>(m, "EquitySpot").def("__init__", make_spot).def_prop_ro("sizes", range_sizes);
    nb::class_<Enumerator>(m, "EquityEnumerator")
        .def(nb::init<const Spot&>())
        .def("tally", run_part<Enumerator, uint64_t, uint64_t>);
    nb::class_<Sampler>(m, "EquitySampler")
        .def(nb::init<const Spot&>())
        .def("tally", run_part<Sampler, uint64_t, uint64_t, int, int>);
}
