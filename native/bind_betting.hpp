// What the bindings that show a betting state to Python share.
#pragma once

#include <nanobind/nanobind.h>

#include "betting.hpp"

namespace feltwork {

// The tuple of `item(0)` to `item(count - 1)`.
template <class Item> nanobind::tuple tuple_of(int count, Item item) {
    auto tuple = nanobind::steal<nanobind::tuple>(PyTuple_New(count));
    if (!tuple.is_valid()) throw nanobind::python_error();
    for (int i = 0; i < count; ++i)
        PyTuple_SET_ITEM(tuple.ptr(), i, nanobind::cast(item(i)).release().ptr());
    return tuple;
}

// The seats whose bits are set, in order.
inline nanobind::tuple seats_in(unsigned set) {
    return tuple_of(__builtin_popcount(set), [&](int) {
        const int seat = __builtin_ctz(set);
        set &= set - 1;
        return seat;
    });
}

// Unlike the members of Betting, these may also be read once the betting is over.
namespace field {

inline nanobind::tuple stacks(const Betting& b) {
    return tuple_of(b.seats, [&](int seat) { return b.stack[seat]; });
}
inline nanobind::tuple bets(const Betting& b) {
    return tuple_of(b.seats, [&](int seat) { return b.bet[seat]; });
}
inline Chips to_call(const Betting& b) { return b.turn < 0 ? 0 : b.to_call(); }
inline bool can_raise(const Betting& b) { return b.turn >= 0 && b.can_raise(); }
inline Chips min_raise(const Betting& b) { return can_raise(b) ? b.min_raise() : 0; }
inline Chips max_raise(const Betting& b) { return can_raise(b) ? b.max_raise() : 0; }

}  // namespace field

inline bool is_legal_raise(const Betting& b, Chips total) {
    return field::can_raise(b) && total >= b.min_raise() && total <= b.max_raise();
}

}  // namespace feltwork
