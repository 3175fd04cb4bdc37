// Sampled equity.
#include <algorithm>
#include <utility>

#include "random.hpp"
#include "showdown.hpp"

namespace feltwork {
namespace {

// Adds to each hand one of `choices` that misses the cards used in its deal. A retry cannot be
// predicted, so all first tries are made without a branch, and then the few that failed again.
void deal(const std::vector<Hand>& choices, size_t count, CardSet* used, Hand* hands,
          Random& shared) {
    Random random = shared;  // A copy stays in a register.
    const Hand* const from = choices.data();
    const uint64_t size = choices.size();
    uint32_t waiting[BLOCK_DEALS];
    size_t failed = 0;
    const auto attempt = [&](uint32_t i, uint32_t draw) {
        const Hand cards = from[draw * size >> 32];
        const bool taken = used[i] & cards.bits;
        const Hand dealt{cards.bits & (uint64_t(taken) - 1)};  // No cards, if they are taken.
        hands[i] += dealt;
        used[i] |= dealt.cards();
        waiting[failed] = i;
        failed += taken;
    };
    for (uint32_t i = 0; i < count; i += 2) {
        const uint64_t draws = random.next();
        attempt(i, uint32_t(draws));
        if (i + 1 < count) attempt(i + 1, uint32_t(draws >> 32));
    }
    while (const size_t again = std::exchange(failed, 0))
        for (size_t i = 0; i < again; ++i) attempt(waiting[i], uint32_t(random.next()));
    shared = random;
}

}  // namespace

std::vector<Sampler::Slot> Sampler::make_slots(const std::vector<WeightedHole>& range) {
    double total = 0;
    for (const WeightedHole& hole : range) total += hole.weight;
    std::vector<Slot> slots;
    std::vector<double> fill;
    std::vector<size_t> under, over;
    for (const WeightedHole& hole : range) {
        fill.push_back(hole.weight * double(range.size()) / total);
        (fill.back() < 1 ? under : over).push_back(slots.size());
        slots.push_back({{hole.hand, hole.hand}, 0});
    }
    while (!under.empty() && !over.empty()) {
        const size_t taker = under.back(), giver = over.back();
        under.pop_back();
        slots[taker].holes[1] = range[giver].hand;
        slots[taker].threshold = uint32_t(fill[taker] * 0x1p32);
        fill[giver] -= 1 - fill[taker];
        if (fill[giver] < 1) over.pop_back(), under.push_back(giver);
    }
    return slots;
}

Sampler::Sampler(const Spot& given) : spot(given) {
    CardSet gone = spot.seen;
    for (const auto& range : spot.ranges)
        if (range.size() == 1) gone |= range[0].hand.cards();
    pairs.reserve(HOLE_COUNT);
    for (const Hand card : CARD_HANDS) {
        if (gone & card.cards()) continue;
        for (const Hand lower : singles) pairs.push_back(card + lower);
        singles.push_back(card);
    }
    for (int p = 0; p < spot.players; ++p) {
        const auto& range = spot.ranges[p];
        const auto full = [](const WeightedHole& hole) { return hole.weight == 1; };
        if (range.size() == 1) continue;
        if (range.size() == pairs.size() && std::all_of(range.begin(), range.end(), full))
            any_two.push_back(p);
        else
            drawn.push_back({p, make_slots(range)});
    }
    std::stable_sort(drawn.begin(), drawn.end(),
                     [](const Seat& a, const Seat& b) { return a.slots.size() < b.slots.size(); });
}

Tally Sampler::tally(uint64_t seed, uint64_t stream, int trials, int redeals) const {
    Tally tally;
    for (int p = 0; p < spot.players; ++p)
        if (spot.ranges[p].empty()) return tally;
    Random random(seed, stream);
    Hand hands[MAX_PLAYERS][BLOCK_DEALS], runouts[BLOCK_DEALS];
    CardSet used[BLOCK_DEALS];

    while (trials > 0 && redeals > 0) {
        const size_t wanted = std::min<size_t>(BLOCK_DEALS, trials);
        size_t block = 0;
        while (block < wanted && redeals > 0) {
            CardSet held = 0, clash = 0;
            for (const Seat& seat : drawn) {
                const uint64_t draw = random.next();
                const Slot& slot = seat.slots[(draw >> 32) * seat.slots.size() >> 32];
                const Hand hole = slot.holes[uint32_t(draw) >= slot.threshold];
                hands[seat.player][block] = hole;
                if ((clash = held & hole.cards())) break;
                held |= hole.cards();
            }
            used[block] = held;
            clash ? --redeals : ++block;
        }
        for (const int p : any_two) {
            std::fill_n(hands[p], block, Hand{});
            deal(pairs, block, used, hands[p], random);
        }
        std::fill_n(runouts, block, spot.board);
        for (int to_come = BOARD_SIZE - spot.board.size(); to_come > 0; to_come -= 2)
            deal(to_come > 1 ? pairs : singles, block, used, runouts, random);

        Rank ranks[MAX_PLAYERS][BLOCK_DEALS];
        const Rank* rows[MAX_PLAYERS] = {};
        for (int p = 0; p < spot.players; ++p) {
            rows[p] = ranks[p];
            if (spot.ranges[p].size() == 1) {
                rank_hands(spot.ranges[p][0].hand, runouts, block, ranks[p]);
            } else {
                for (size_t i = 0; i < block; ++i) hands[p][i] += runouts[i];
                rank_hands({}, hands[p], block, ranks[p]);
            }
        }
        tally.showdowns += settle(rows, spot.players, OneWay{}, block, 1, tally);
        trials -= int(block);
    }
    return tally;
}

}  // namespace feltwork
