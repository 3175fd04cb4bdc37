// Hand ranks and equity against random hands, for Python.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <algorithm>

#include "lanes.hpp"
#include "read_cards.hpp"
#include "versus_random.hpp"

namespace nb = nanobind;
using namespace feltwork;

namespace {

using Rows = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;
using Ranks = nb::ndarray<Rank, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

// T is unsigned, so a negative number is too high to be a card.
template <class T>
bool rank_array(const Rows& rows, Rank* ranks) {
    constexpr size_t BLOCK_ROWS = 512;
    const T* cards = static_cast<const T*>(rows.data());
    const size_t count = rows.shape(0);
    const int width = int(rows.shape(1));
    const int64_t down = rows.stride(0), across = rows.stride(1);
    if (down == width && across == 1) return rank_rows(cards, count, width, ranks);
    for (size_t first = 0; first < count; first += BLOCK_ROWS) {
        const size_t block = std::min(BLOCK_ROWS, count - first);
        T packed[BLOCK_ROWS * 7], *to = packed;
        for (size_t row = first; row < first + block; ++row)
            for (int i = 0; i < width; ++i) *to++ = cards[int64_t(row) * down + i * across];
        if (!rank_rows(packed, block, width, ranks + first)) return false;
    }
    return true;
}

bool evaluate_many(const Rows& rows, const Ranks& ranks) {
    const auto code = nb::dlpack::dtype_code(rows.dtype().code);
    const size_t bytes = rows.itemsize();
    if ((code != nb::dlpack::dtype_code::Int && code != nb::dlpack::dtype_code::UInt) ||
        bytes == 0 || bytes > 8 || uintptr_t(rows.data()) % bytes ||
        uintptr_t(ranks.data()) % sizeof(Rank))
        throw nb::type_error("cards and ranks must be aligned integers");
    if (rows.shape(1) < 5 || rows.shape(1) > 7 || rows.shape(0) != ranks.shape(0))
        throw nb::value_error("each rank needs a row of 5 to 7 cards");
    nb::gil_scoped_release unlocked;
    const auto run = bytes == 1   ? rank_array<uint8_t>
                     : bytes == 2 ? rank_array<uint16_t>
                     : bytes == 4 ? rank_array<uint32_t>
                                  : rank_array<uint64_t>;
    return run(rows, ranks.data());
}

double versus_random(nb::handle hole, nb::handle board, int opponents, int rounds) {
    constexpr int MAX_ROUNDS = 1'000'000;  // About a second, since this cannot be interrupted.
    CardSet seen = 0;
    const Hand ours = read_hand(hole, 2, 2, seen), shared = read_hand(board, 0, BOARD_SIZE, seen);
    if (opponents < 1 || opponents >= MAX_PLAYERS) throw nb::value_error("1 to 9 opponents");
    if (rounds < 1 || rounds > MAX_ROUNDS) throw nb::value_error("1 to 1,000,000 rounds");
    if (rounds <= QUICK_ROUNDS) return equity_vs_random(ours, shared, opponents, rounds);
    nb::gil_scoped_release unlocked;
    return equity_vs_random(ours, shared, opponents, rounds);
}

}  // namespace

void bind_cards(nb::module_& m) {
    m.def("evaluate", [](nb::handle cards) {
        CardSet seen = 0;
        return read_hand(cards, 5, 7, seen).rank();
    });
    m.def("evaluate_many", evaluate_many, nb::arg("rows").noconvert(),
          nb::arg("ranks").noconvert());
    m.def("equity_vs_random", versus_random, nb::arg("hole"), nb::arg("board"),
          nb::arg("opponents"), nb::arg("rounds") = QUICK_ROUNDS);
    m.def("use_avx2", [](bool wanted) { return use_avx2 = wanted && has_avx2(); });
}
