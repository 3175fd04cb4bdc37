// The cards of a hand, as Python objects: the deal before the betting, and the showdown after it.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include "bind_betting.hpp"
#include "read_cards.hpp"

namespace nb = nanobind;
using namespace feltwork;

namespace {

using Keys = nb::ndarray<const uint64_t, nb::shape<-1, DECK_SIZE>, nb::c_contig, nb::device::cpu>;
constexpr int CARD_BITS = 6, BUCKETS = 1 << CARD_BITS;

// Shuffles by sorting: each card rides in the low bits of a random key. Only the first `wanted`
// come out in order. The keys are uniform, so a bucket sort by their top bits leaves little to do.
std::array<uint64_t, DECK_SIZE> shuffle(const uint64_t* random, int wanted) {
    const auto key = [&](int card) { return random[card] << CARD_BITS | card; };
    const auto bucket = [](uint64_t of) { return of >> (64 - CARD_BITS); };
    int starts[BUCKETS + 1] = {};
    for (int card = 0; card < DECK_SIZE; ++card) ++starts[bucket(key(card)) + 1];
    for (int b = 0; b < BUCKETS; ++b) starts[b + 1] += starts[b];
    std::array<uint64_t, DECK_SIZE> keys;
    for (int card = 0; card < DECK_SIZE; ++card) keys[starts[bucket(key(card))]++] = key(card);
    const int bucket_end = starts[bucket(keys[wanted - 1])];
    for (int next = 1; next < bucket_end; ++next)  // an insertion sort
        for (int at = next; at > 0 && keys[at] < keys[at - 1]; --at) std::swap(keys[at], keys[at - 1]);
    return keys;
}

nb::list deal_cards(Keys random, int seats, nb::tuple deck) {
    if (seats < 1 || seats > MAX_SEATS || deck.size() != DECK_SIZE)
        throw nb::value_error("a deal is for 1 to 10 seats, from 52 cards");
    nb::list deals;
    for (size_t row = 0; row < random.shape(0); ++row) {
        const auto keys = shuffle(random.data() + row * DECK_SIZE, BOARD_SIZE + 2 * seats);
        const auto cards = [&](int first, int count) {
            return tuple_of(count, [&](int i) {
                return nb::handle(PyTuple_GET_ITEM(deck.ptr(), keys[first + i] % BUCKETS));
            });
        };
        const nb::tuple holes = tuple_of(seats, [&](int s) { return cards(BOARD_SIZE + 2 * s, 2); });
        deals.append(nb::make_tuple(holes, cards(0, BOARD_SIZE)));
    }
    return deals;
}

nb::tuple finishing_stacks(const Betting& state, nb::handle holes, nb::handle board) {
    if (state.turn >= 0) throw nb::value_error("the betting is not over");
    PerSeat<int> ranks{};
    if (Betting::several(state.live)) {
        CardSet on_board = 0;
        const Hand shared = read_hand(board, BOARD_SIZE, BOARD_SIZE, on_board);
        for (int seat = 0; seat < state.seats; ++seat) {
            if (!Betting::has(state.live, seat)) continue;
            CardSet seen = on_board;
            ranks[seat] = (shared + read_hand(holes[seat], 0, 2, seen)).rank();
        }
    }
    const auto won = state.winnings(ranks.data());
    return tuple_of(state.seats, [&](int seat) { return state.stack[seat] + won[seat]; });
}

}  // namespace

void bind_deal(nb::module_& m) {
    m.def("deal_cards", deal_cards, nb::arg().noconvert(), nb::arg(), nb::arg());
    m.def("finishing_stacks", finishing_stacks);
}
