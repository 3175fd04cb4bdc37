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

// Copies cards of any integer type and layout into bytes, a block at a time, and ranks them.
// T is unsigned, so a negative number is too high to be a card.
template <class T>
bool narrow_and_rank(const Rows& rows, Rank* ranks) {
    constexpr size_t BLOCK_ROWS = 256 + 2;  // rank_rows leaves its last two rows to the slow path.
    const size_t count = rows.shape(0);
    const int64_t width = rows.shape(1), down = rows.stride(0), across = rows.stride(1);
    const bool packed = down == width && across == 1;
    if (packed && sizeof(T) == 1)
        return rank_rows(static_cast<const uint8_t*>(rows.data()), count, int(width), ranks);
    return on_best_path([=, data = static_cast<const T*>(rows.data())](auto) ALWAYS_INLINE {
        for (size_t first = 0; first < count; first += BLOCK_ROWS) {
            const int64_t block = std::min(BLOCK_ROWS, count - first);
            const T* from = data + int64_t(first) * down;
            uint8_t bytes[BLOCK_ROWS * 7];
            T all = 0;
            const auto copy = [&](int64_t to, T card) { all |= card, bytes[to] = uint8_t(card); };
            if (packed)
                for (int64_t i = 0; i < block * width; ++i) copy(i, from[i]);
            else
                for (int64_t row = 0; row < block; ++row)
                    for (int64_t i = 0; i < width; ++i) copy(row * width + i, from[row * down + i * across]);
            if (all != uint8_t(all) || !rank_rows(bytes, block, int(width), ranks + first)) return false;
        }
        return true;
    });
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
    const auto run = bytes == 1   ? narrow_and_rank<uint8_t>
                     : bytes == 2 ? narrow_and_rank<uint16_t>
                     : bytes == 4 ? narrow_and_rank<uint32_t>
                                  : narrow_and_rank<uint64_t>;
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
    m.def("evaluate_many", evaluate_many, nb::arg("rows").noconvert(), nb::arg("ranks").noconvert());
    m.def("equity_vs_random", versus_random, nb::arg("hole"), nb::arg("board"), nb::arg("opponents"),
          nb::arg("rounds") = QUICK_ROUNDS);
    m.def("use_avx2", [](bool wanted) { return use_avx2 = wanted && has_avx2(); });
}
