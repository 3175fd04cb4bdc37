// A post-flop game with its tables: the streets, the boards, and where each decision is kept.
#pragma once

#include "postflop_boards.hpp"
#include "postflop_decision.hpp"

namespace feltwork::postflop {

struct Game {
    std::vector<Street> streets;
    Boards boards;
    std::vector<const Board*> all_boards;  // Depth first, as in the tables.
    Table regrets, sums;
    std::map<size_t, std::vector<float>> locks;  // By `Cells::scale`.
    size_t cell_count = 0, decision_count = 0;
    int width = 0;  // Of the longest row of holes.

    Game(std::vector<Street> streets_, Hand cards, const std::array<Weights, 2>& ranges,
         const std::vector<Suits>& symmetries, bool compact)
        : streets(std::move(streets_)), boards(cards, ranges, symmetries) {
        lay_out(boards.first);
        regrets = Table(cell_count, decision_count, compact);
        sums = Table(cell_count, decision_count, compact);
        width = std::max(boards.first.holes(0).padded, boards.first.holes(1).padded);
    }

    static size_t cell(const Board& board, int player, int row) {
        return board.cells[player] + size_t(row) * board.holes(player).padded;
    }

    static Cells cells(const Board& board, const Node& node) {
        return {cell(board, node.actor, node.row), board.scales + node.decision,
                node.count * board.holes(node.actor).padded};
    }

    // `spare` has room for two decisions. A table that is not wanted is not unpacked.
    ALWAYS_INLINE Decision open(const Board& board, const Node& node, float* spare,
                                bool with_regrets = true, bool with_sums = true) const {
        const Cells at = cells(board, node);
        const Holes& held = board.holes(node.actor);
        const auto lock = locks.find(at.scale);
        return {node.count,
                held.padded,
                with_regrets ? regrets.open(at, spare) : nullptr,
                with_sums ? sums.open(at, spare + at.count) : nullptr,
                held.weights.data(),
                lock == locks.end() ? nullptr : lock->second.data()};
    }

private:
    void lay_out(Board& board) {
        const Street& street = streets[board.street];
        all_boards.push_back(&board);
        for (int p = 0; p < 2; ++p) {
            board.cells[p] = cell_count;
            cell_count += size_t(street.rows[p]) * board.holes(p).padded;
        }
        board.scales = decision_count;
        decision_count += street.decisions;
        for (Board& next : board.next) lay_out(next);
    }
};

}  // namespace feltwork::postflop
