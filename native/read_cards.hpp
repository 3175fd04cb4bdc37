// Cards from Python, checked.
#pragma once

#include <nanobind/nanobind.h>

#include "evaluator.hpp"

namespace feltwork {

// Calls `take(card)` for each of `fewest` to `most` cards, none of them in `seen`, and adds them to
// it.
template <class Take>
void read_cards(nanobind::handle cards, int fewest, int most, CardSet& seen, Take take) {
    namespace nb = nanobind;
    const nb::tuple items = PyTuple_Check(cards.ptr()) ? nb::borrow<nb::tuple>(cards) : [&] {
        if (nb::len(cards) > size_t(most)) throw nb::value_error("too many cards");
        return nb::tuple(cards);
    }();
    const Py_ssize_t count = PyTuple_GET_SIZE(items.ptr());
    if (count < fewest || count > most) throw nb::value_error("the wrong number of cards");
    for (Py_ssize_t i = 0; i < count; ++i) {
        int overflow;
        const long card = PyLong_AsLongAndOverflow(PyTuple_GET_ITEM(items.ptr(), i), &overflow);
        if (card < 0 || card >= DECK_SIZE) {
            if (PyErr_Occurred()) throw nb::python_error();
            throw nb::value_error("a card is a number from 0 to 51");
        }
        const Hand one = Hand::of(int(card));
        if (seen & one.cards()) throw nb::value_error("a card comes twice");
        seen |= one.cards();
        take(one);
    }
}

// The same as a Hand, so `most` is at most seven.
inline Hand read_hand(nanobind::handle cards, int fewest, int most, CardSet& seen) {
    Hand hand;
    read_cards(cards, fewest, most, seen, [&](Hand card) { hand += card; });
    return hand;
}

// Exactly `count` cards as their numbers, in order. Returns `count`.
inline int read_card_numbers(nanobind::handle cards, int count, CardSet& seen, int* out) {
    read_cards(cards, count, count, seen, [&](Hand card) {
        const int bit = __builtin_ctzll(card.cards());
        *out++ = SUIT_COUNT * (bit % 16) + bit / 16;
    });
    return count;
}

}  // namespace feltwork
