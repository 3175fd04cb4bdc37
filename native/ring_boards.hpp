// Classes of board for the ring blueprints, by pairs, suits, straights and height. Pots that two
// players took to the flop have fine classes, and multiway pots coarse ones.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>

namespace feltwork::ring {

constexpr int FINE_CLASSES[] = {45, 42, 35}, COARSE_CLASSES[] = {5, 5, 5};  // on the flop, turn and river

class Texture {
public:
    // Three to five cards in the order dealt.
    Texture(const int* cards, int size) : size(size), last(cards[size - 1] >> 2) {
        int in_suit[4] = {};
        unsigned bits = 0;
        for (int i = 0; i < size; ++i) {
            last_pairs = bits >> last & 1;
            ranks[i] = cards[i] >> 2, bits |= 1u << ranks[i], ++in_suit[cards[i] & 3];
            for (int j = i; j && ranks[j] < ranks[j - 1]; --j) std::swap(ranks[j], ranks[j - 1]);
        }
        top = ranks[size - 1], repeats = size - __builtin_popcount(bits);
        suited = *std::max_element(in_suit, in_suit + 4), last_suited = in_suit[cards[size - 1] & 3];
        bits = bits << 1 | bits >> ACE;  // The ace is also the lowest rank.
        for (int low = 0; low < 10; ++low) run = std::max(run, __builtin_popcount(bits >> low & 31));
    }

    int fine() const { return size == 3 ? flop_class() : size == 4 ? turn_class() : river_class(); }

    int coarse() const {
        if (size == 3) return repeats ? 0 : suited == 3 ? 1 : run == 3 ? 2 : top >= QUEEN ? 3 : 4;
        return suited > 3 || run > 3 ? 4 : number({{repeats > 0, 2}, {suited == 3, 2}});
    }

private:
    static constexpr int SEVEN = 5, NINE = 7, TEN = 8, JACK = 9, QUEEN = 10, KING = 11, ACE = 12;

    // How many of the bounds the value reaches.
    static int steps(int value, std::initializer_list<int> bounds) {
        return int(std::count_if(bounds.begin(), bounds.end(), [=](int bound) { return value >= bound; }));
    }

    // The number that has these digits, each given with its base.
    static int number(std::initializer_list<std::array<int, 2>> digits) {
        int value = 0;
        for (const auto& [digit, base] : digits) value = value * base + digit;
        return value;
    }

    int height() const { return steps(top, {QUEEN, ACE}); }

    int flop_class() const {
        const int low = ranks[0], middle = ranks[1], second_height = steps(middle, {SEVEN, TEN});
        if (suited == 3) return height();
        if (repeats) return 3 + number({{second_height, 3}, {low + top - middle >= QUEEN, 2}, {suited == 2, 2}});
        const int connection = run == 3 ? 2 : top - middle > 2 ? middle - low >= 3 : 1;
        const int shape = top >= QUEEN ? second_height : connection;
        return 15 + number({{steps(top, {NINE, JACK, KING, ACE}), 5}, {shape, 3}, {suited == 2, 2}});
    }

    int turn_class() const {
        const bool flush = suited == 3;
        if (suited == 4) return 0;
        if (run == 4) return 1 + number({{flush, 2}, {top >= KING, 2}});
        if (repeats > 1) return 5;
        if (repeats) return 6 + number({{flush, 2}, {last_pairs, 2}, {height(), 3}});
        return 18 + number({{flush, 2}, {run == 3, 2}, {last == top, 2}, {height(), 3}});
    }

    int river_class() const {
        const int flush = suited < 3 ? 0 : last_suited == 3 ? 1 : 2;  // 1: the river brought it
        if (suited > 3) return repeats > 0;
        if (run > 3) return 2 + number({{flush > 0, 2}, {top >= KING, 2}});
        if (repeats > 1) return 6 + (top == ACE);
        if (repeats) return 8 + number({{flush, 3}, {height(), 3}});
        return 17 + number({{flush, 3}, {height(), 3}, {last >= ranks[3], 2}});
    }

    int size, last, ranks[5], top, repeats, suited, last_suited;
    int run = 0;  // The most cards of one straight.
    bool last_pairs = false;
};

}  // namespace feltwork::ring
