// The hand loop of hold'em, with the deal before it and the showdown after it.
// These work on Python's objects throughout, so they keep the GIL.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include "bind_betting.hpp"
#include "read_cards.hpp"
#include "view.hpp"

namespace nb = nanobind;
using namespace feltwork;

namespace {

nb::object checked(PyObject* result) {
    if (!result) throw nb::python_error();
    return nb::steal(result);
}

// Python keeps one copy of each such word, so comparing addresses finds it.
struct Words {
    static nb::handle interned(const char* text) { return PyUnicode_InternFromString(text); }
    nb::handle kind = interned("kind"), amount = interned("amount"), label = interned("label"),
               detail = interned("detail"), fold = interned("fold"), call = interned("call"),
               raise = interned("raise"), empty = interned("");
    nb::handle context = interned("_context"), holes = interned("holes"), board = interned("board"),
               states = interned("states"), state = interned("state"), apply = interned("apply");
};

// Plays an Action on `state`. False, with nothing changed, if it is illegal or oddly typed.
bool play_action(Betting& state, nb::handle action, const Words& words) {
    const nb::object kind = action.attr(words.kind);
    if (kind.is(words.call) || (kind.is(words.fold) && !state.to_call())) {
        state.call();
    } else if (kind.is(words.fold)) {
        state.fold();
    } else {
        const nb::object amount = action.attr(words.amount);
        if (!kind.is(words.raise) || !PyLong_CheckExact(amount.ptr())) return false;
        int overflow;  // gives -1, which is no legal total
        const Chips total = PyLong_AsLongLongAndOverflow(amount.ptr(), &overflow);
        if (!is_legal_raise(state, total)) return false;
        state.raise_to(total);
    }
    return true;
}

bool has_reason(nb::handle action, const Words& words) {
    return !action.attr(words.label).is(words.empty) || !action.attr(words.detail).is(words.empty);
}

// Table.play: the same steps as Table.view and Table.apply, without their Python frames.
// An action with a reason, or one that may be illegal, is left to Table.apply.
void play_hand(nb::handle table, nb::handle acts, nb::handle players, nb::handle after_step,
               nb::handle view_type, nb::handle action_type) {
    static const Words words;
    if (!is_view_type(view_type)) throw nb::type_error("views must derive from ViewBase");
    const nb::object context = table.attr(words.context), holes = table.attr(words.holes),
                     board = table.attr(words.board);
    nb::list states = nb::cast<nb::list>(table.attr(words.states));
    nb::object visible_board;
    for (int street = -1;;) {
        const nb::object current = table.attr(words.state);
        const Betting& state = nb::cast<const Betting&>(current);
        if (state.turn < 0) return;
        if (state.street != street) {
            street = state.street;
            visible_board = checked(PySequence_GetSlice(board.ptr(), 0, BOARD_CARDS[street]));
        }
        const nb::object hole = holes[state.turn], player = players[state.turn], act = acts[player];
        const nb::object view = new_view(view_type, context, current, visible_board, hole);
        const nb::object action = checked(PyObject_CallOneArg(act.ptr(), view.ptr()));

        const nb::object next = nb::inst_alloc(current.type());
        nb::inst_copy(next, current);
        if (action.type().is(action_type) && !has_reason(action, words) &&
            play_action(*nb::inst_ptr<Betting>(next), action, words)) {
            states.append(next);
            nb::setattr(table, words.state, next);
        } else {
            table.attr(words.apply)(action);
        }
        if (!after_step.is_none()) after_step();
    }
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

}  // namespace

void bind_hand_loop(nb::module_& m) {
    const auto arg = nb::arg();
    m.def("play_hand", play_hand, arg, arg, arg, nb::arg().none(), arg, arg);
    m.def("finishing_stacks", finishing_stacks);
    m.def("deal_cards", deal_cards, nb::arg().noconvert(), arg, arg);
}
