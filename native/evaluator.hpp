// Hands and their ranks. The evaluator is bit arithmetic with no table and no branch, so the same
// code ranks one hand in a register or one in each lane of a vector.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#define ALWAYS_INLINE __attribute__((always_inline))

namespace feltwork {

constexpr int DECK_SIZE = 52;  // A card is four times its rank (0 is the deuce) plus its suit.
constexpr int RANK_COUNT = 13;
constexpr int SUIT_COUNT = 4;
constexpr int BOARD_SIZE = 5;
constexpr int MAX_PLAYERS = 10;
constexpr int POT_PARTS = 2520;  // Splits evenly among any number of players.

// Higher wins. From the top: the category, 13 bits for the ranks that make it, 13 for the kickers.
using Rank = int32_t;
enum Category : uint16_t {
    HIGH_CARD,
    PAIR,
    TWO_PAIR,
    THREE_OF_A_KIND,
    STRAIGHT,
    FLUSH,
    FULL_HOUSE,
    FOUR_OF_A_KIND,
    STRAIGHT_FLUSH
};

// A set of cards, such as those dealt so far: one bit each, where a Hand has it.
using CardSet = uint64_t;
constexpr CardSet ALL_CARDS = 0x1FFF1FFF1FFF1FFF;

// Up to seven cards: `(board + hole + Hand::of(card)).rank()`. Add no card twice.
// Each suit has 16 bits: one for each rank, and above them a count of its cards.
struct Hand {
    uint64_t bits = 0;

    static Hand of(int card);  // Unchecked: 0 to 51.
    Hand operator+(Hand other) const { return {bits + other.bits}; }
    Hand& operator+=(Hand other) { return *this = *this + other; }
    CardSet cards() const { return bits & ALL_CARDS; }
    uint16_t suit(int index) const { return uint16_t(bits >> 16 * index); }
    int count(int suit_index) const { return suit(suit_index) >> RANK_COUNT; }
    int size() const { return int((bits >> RANK_COUNT & 0x7000700070007) * 0x1000100010001 >> 48); }
    Rank rank() const { return rank(size()); }  // Of five to seven cards.
    Rank rank(int size) const;                  // A little quicker, where the size is known.
};

inline constexpr auto CARD_HANDS = [] {
    std::array<Hand, DECK_SIZE> hands{};
    for (int card = 0; card < DECK_SIZE; ++card)
        hands[card].bits = uint64_t(1 << RANK_COUNT | 1 << card / 4) << 16 * (card % 4);
    return hands;
}();

inline Hand Hand::of(int card) { return CARD_HANDS[card]; }

// A rank in two halves, so that vectors can keep to 16-bit lanes.
template <class V>
struct SplitRank {
    V high, low;
};

// The rank of a hand of `size` cards, from its four suits. V is uint16_t or a vector of them.
// `x & (x - 1)` is x without its lowest rank.
template <class V>
ALWAYS_INLINE inline SplitRank<V> rank_suits(const V (&suits)[SUIT_COUNT], int size) {
    constexpr uint16_t RANK_BITS = 0x1FFF;
    const V none{};
    const V c = suits[0], d = suits[1], h = suits[2], s = suits[3];

    // The ranks held at least once, twice, three times and four times.
    const V once = (c | d | h | s) & RANK_BITS;
    const V twice = ((c & d) | (h & s) | ((c | d) & (h | s))) & RANK_BITS;
    const V thrice = ((c & d & (h | s)) | (h & s & (c | d))) & RANK_BITS;
    const V quads = c & d & h & s & RANK_BITS;

    const V upper_pairs = twice & (twice - 1), upper_trips = thrice & (thrice - 1);
    V made = (upper_pairs & (upper_pairs - 1)) == 0 ? twice : upper_pairs;
    made = thrice == 0 ? made : thrice;
    made = upper_trips == 0 ? made : upper_trips;
    made = quads == 0 ? made : quads;

    // Of each hand's two spare cards or fewer, these drop the ones that do not play.
    const V full = thrice == 0 ? none : upper_pairs;
    const V rest = (((full == 0) | (quads != 0)) ? once : twice) ^ made;
    const V less_one = rest & (rest - 1), less_two = less_one & (less_one - 1);
    V kickers = less_one == 0 ? rest : less_one;
    kickers = less_two == 0 ? kickers : less_two;
    if (size < 7) kickers = (upper_pairs | quads) != 0 ? kickers : size == 6 ? less_one : rest;

    V category = twice == 0 ? none : none + uint16_t(PAIR);
    category = upper_pairs == 0 ? category : none + uint16_t(TWO_PAIR);
    category = thrice == 0 ? category : none + uint16_t(THREE_OF_A_KIND);
    category = full == 0 ? category : none + uint16_t(FULL_HOUSE);
    category = quads == 0 ? category : none + uint16_t(FOUR_OF_A_KIND);

    // Seven cards cannot hold a flush or a straight beside a full house or quads.
    const V longer_cd = c > d ? c : d, longer_hs = h > s ? h : s;
    const V longest = longer_cd > longer_hs ? longer_cd : longer_hs;
    const V length = longest >> RANK_COUNT, suited = longest & RANK_BITS;
    const V flush = length > 4 ? suited : none;
    V best_five = length > 5 ? V(flush & (flush - 1)) : flush;
    best_five = length > 6 ? V(best_five & (best_five - 1)) : best_five;

    const V ranks = flush == 0 ? once : flush;
    const V ladder = ranks << 1 | ranks >> 12;  // The ace again, below the deuce.
    const V two_up = ladder & ladder >> 1;
    const V runs = two_up & two_up >> 2 & ladder >> 4;
    const V straight_top = (runs & ~(runs >> 1)) << 3;

    V five_card = flush == 0 ? none : none + uint16_t(FLUSH);
    const V run_category = flush == 0 ? none + uint16_t(STRAIGHT) : none + uint16_t(STRAIGHT_FLUSH);
    five_card = runs == 0 ? five_card : run_category;
    category = category > five_card ? category : five_card;
    made = five_card == 0 ? made : runs == 0 ? best_five : straight_top;
    kickers = five_card == 0 ? kickers : none;
    return {V(category << 10 | made >> 3), V(made << 13 | kickers)};
}

inline Rank Hand::rank(int size) const {
    const uint16_t suits[] = {suit(0), suit(1), suit(2), suit(3)};
    const auto [high, low] = rank_suits(suits, size);
    return high << 16 | low;
}

// Ranks `shared + hands[i]`, each of `size` cards in all. Several times quicker than rank().
void rank_hands(Hand shared, const Hand* hands, size_t count, Rank* ranks, int size = 7);

// Ranks rows of `width` cards. False if a row has a number that is no card, or a card twice.
// T is an unsigned integer of 8 to 64 bits.
template <class T>
bool rank_rows(const T* cards, size_t count, int width, Rank* ranks);

}  // namespace feltwork
