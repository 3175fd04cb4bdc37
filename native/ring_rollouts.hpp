// Plays a ring hand out many times: one seat by the blueprint, and the others by their habits.
#pragma once

#include "ring_reading.hpp"

namespace feltwork::ring {

class Rollouts {
public:
    // `start` is the seat's decision. `dealer` has a range for each other live seat, in order.
    Rollouts(Baseline& baseline_, const Course& start, const KnownBoard& board_, Dealer dealer_,
             std::vector<Habits> habits_)
        : baseline(baseline_), board(board_), dealer(std::move(dealer_)), habits(std::move(habits_)),
          hero(start.state.turn), first_street(start.state.street), random(dealer.fresh_seed()) {
        for (int seat = 0, next = 1; seat < start.state.seats; ++seat)
            players[seat] = seat != hero && Betting::has(start.state.live, seat) ? next++ : 0;
        add_node(start);
    }

    Rollouts(const Rollouts&) = delete;  // Its nodes point to each other.

    const Choice& first_choice() const { return *nodes[0].choice; }

    // Fresh cards and random numbers, which every `play` shares until the next deal.
    void deal() {
        if (nodes.size() > MOST_NODES) {
            while (nodes.size() > 1) nodes.pop_back();
            nodes[0].children = {};
        }
        dealer.deal();
        draws = Random(random.next());
        for (Street& street : streets) street.table = nullptr;
        for (int i = BOARD_CARDS[first_street]; i < BOARD_SIZE; ++i) {
            const int bit = __builtin_ctzll(dealer.boards[i + 1].cards() ^ dealer.boards[i].cards());
            board.cards[i] = SUIT_COUNT * (bit % 16) + bit / 16;
        }
    }

    // The seat's finishing stack, if it makes the move in this slot of the first choice.
    double play(int slot) {
        int turns[MAX_SEATS][STREETS] = {};
        Node* node = &after(nodes[0], slot);
        while (node->choice) {
            const int seat = node->course.state.turn, street = node->course.state.street;
            // Common random numbers: a seat's nth move on a street gets the same draw in each branch.
            const double draw = draws.uniform_at(1 + (turns[seat][street]++ * STREETS + street) * MAX_SEATS + seat);
            node = &after(*node, drawn_move(*node, draw));
        }
        return finishing_stack(node->course.state);
    }

private:
    static constexpr size_t MOST_NODES = 20'000;  // About 40 MB.
    static constexpr int MOST_RAISES = 8;         // On a street. Limit without a cap could go on for ever.
    static constexpr int SAMPLE_HOLES = 96;       // That stand for a reference range, on a board yet to come.
    static constexpr int ALL_IN_BOARDS = 8;       // Over which an all-in is averaged.

    struct Node {
        explicit Node(const Course& course_) : course(course_) {}
        Course course;
        std::optional<Choice> choice;  // None once the seat's part in the hand is over.
        Bend bend;
        std::array<Node*, MOST_SLOTS> children{};
        std::vector<uint8_t> buckets;  // By hole, if the board is known.
        int board_class = 0;           // Likewise.
    };

    // One deal's street, as one table of the blueprint sees it.
    struct Street {
        const Blueprint::Table* table = nullptr;
        int board_class, count;
        Rank ranks[SAMPLE_HOLES];
        PerSeat<Standing> standings;
        unsigned known;  // The seats that have a standing.
    };

    Node& add_node(const Course& course) {
        Node& node = nodes.emplace_back(course);
        const Betting& state = course.state;
        if (state.turn < 0 || !Betting::has(state.live, hero)) return node;
        node.choice.emplace(baseline, course);
        if (state.turn != hero) node.bend = Bend(habits[state.turn * HABIT_CONTEXTS + course.context()]);
        if (state.street && state.street == first_street && nodes.size() > 1) {
            const HoleBuckets buckets = board.buckets(*node.choice);
            node.buckets.assign(buckets.begin(), buckets.end()), node.board_class = node.choice->class_of(board.cards);
        }
        return node;
    }

    Node& after(Node& node, int slot) {
        if (node.children[slot]) return *node.children[slot];
        Betting state = node.course.state;
        if (slot > CALL_SLOT) state.raise_to(node.choice->place.moves[slot]);
        else if (slot == FOLD_SLOT && node.choice->owes) state.fold();
        else state.call();
        Course course = node.course;
        course.add(state);
        return *(node.children[slot] = &add_node(course));
    }

    int drawn_move(Node& node, double draw) {
        Choice& choice = *node.choice;
        const int seat = node.course.state.turn;
        const Hole& hole = *dealer.holes[players[seat]];
        int board_class = node.board_class, bucket;
        if (!choice.street) {
            bucket = preflop_bucket(hole.high, hole.low);
        } else if (choice.street == first_street) {
            bucket = node.buckets[&hole - ALL_HOLES.data()];
        } else {
            const Standing& standing = standing_on(choice, seat, hole.hand);
            bucket = bucket_of(standing.draw, standing.share(choice.scale()), choice.street == STREETS - 1);
            board_class = streets[choice.street].board_class;
        }
        Mix mix = choice.blueprint(board_class, bucket);
        if (seat != hero) choice.set_class(board_class), mix = choice.bent(mix, bucket, node.bend);
        const int slots = node.course.state.raises < MOST_RAISES ? choice.place.move_count : CALL_SLOT;
        for (int slot = 0; slot < slots; ++slot)
            if ((draw -= mix[slot]) < 0) return slot;
        return CALL_SLOT;
    }

    const Standing& standing_on(const Choice& choice, int seat, Hand hole) {
        Street& street = streets[choice.street];
        const int size = BOARD_CARDS[choice.street];
        const Hand cards = dealer.boards[size];
        if (street.table != &choice.table()) {
            street.table = &choice.table(), street.board_class = choice.class_of(board.cards);
            street.known = street.count = 0;
            Hand holes[SAMPLE_HOLES];
            for (Hand each : sample_of(choice.table())) holes[street.count] = each, street.count += !(each.cards() & cards.cards());
            rank_hands(cards, holes, street.count, street.ranks, size + 2);
        }
        if (!Betting::has(street.known, seat)) {
            const Rank own = (cards + hole).rank(size + 2);
            int ahead = 0, tied = 0;
            for (int i = 0; i < street.count; ++i) ahead += street.ranks[i] > own, tied += street.ranks[i] == own;
            const int draw = size == BOARD_SIZE ? NONE : draw_kind(hole, cards, own, straight_outs(cards));
            // A hole that beats the whole sample is seldom the nuts.
            street.standings[seat] = {float(ahead) + 0.3f, float(tied), float(street.count) + 0.6f, draw};
            street.known |= 1u << seat;
        }
        return street.standings[seat];
    }

    // A systematic sample of the table's reference range.
    const std::array<Hand, SAMPLE_HOLES>& sample_of(const Blueprint::Table& table) {
        for (const auto& [known, sample] : samples)
            if (known == &table) return sample;
        auto& sample = samples.emplace_back(&table, std::array<Hand, SAMPLE_HOLES>{}).second;
        const double step = sum_of(table.hole_weights.data(), HOLE_COUNT) / SAMPLE_HOLES;
        double left = step * random.uniform();
        for (int taken = 0, hole = 0; taken < SAMPLE_HOLES; left += step) {
            while (hole < HOLE_COUNT - 1 && left >= table.hole_weights[hole]) left -= table.hole_weights[hole++];
            sample[taken++] = HOLE_HANDS[hole];
        }
        return sample;
    }

    double finishing_stack(const Betting& state) const {
        if (!Betting::has(state.live, hero)) return double(state.stack[hero]);
        if (!Betting::several(state.live)) return double(state.stack[hero] + state.pot);
        const int dealt = BOARD_CARDS[state.last.street], boards = dealt == BOARD_SIZE ? 1 : ALL_IN_BOARDS;
        CardSet held = dealer.boards[dealt].cards();
        for (int player = 0; player < dealer.players; ++player) held |= dealer.holes[player]->hand.cards();
        Random deck(Random(draws).next());
        double won = 0;
        for (int run = 0; run < boards; ++run) {
            Hand cards = dealer.boards[run ? dealt : BOARD_SIZE];
            for (int size = run ? dealt : BOARD_SIZE; size < BOARD_SIZE;) {
                const Hand card = Hand::of(int(deck.below(DECK_SIZE)));
                if (!(card.cards() & (held | cards.cards()))) cards += card, ++size;
            }
            int ranks[MAX_SEATS] = {};
            for (int seat = 0; seat < state.seats; ++seat)
                if (Betting::has(state.live, seat)) ranks[seat] = (cards + dealer.holes[players[seat]]->hand).rank();
            won += double(state.winnings(ranks)[hero]);
        }
        return double(state.stack[hero]) + won / boards;
    }

    Baseline& baseline;
    KnownBoard board;  // With the present deal's later cards.
    Dealer dealer;
    std::vector<Habits> habits;  // Seats x contexts.
    int hero, first_street;
    PerSeat<int> players{};  // Each seat's place in the dealer's order.
    Random random, draws{0};
    std::deque<Node> nodes;  // The betting tree, as far as it has been played.
    Street streets[STREETS];
    std::vector<std::pair<const Blueprint::Table*, std::array<Hand, SAMPLE_HOLES>>> samples;
};

}  // namespace feltwork::ring
