// One pass over a post-flop game. On each board the opponent's reach goes down the whole street,
// the terminals and the next boards are valued, and the traverser's values come back up.
#pragma once

#include <atomic>
#include <functional>
#include <system_error>
#include <thread>

#include "postflop_terminals.hpp"
#include "postflop_game.hpp"

namespace feltwork::postflop {

// The rows of one group of nodes. On the river a value takes the place of the reach.
struct Frame {
    std::vector<const float*> cfreach;  // Null where the opponent never comes: all values are 0.
    Buffer<float> rows;
    size_t stride, values;
    int first = 0;

    Frame(const Street& street, int width, bool river)
        : cfreach(street.largest_group), rows(cfreach.size() * width * (river ? 1 : 2)),
          stride(width), values(river ? 0 : cfreach.size() * width) {}

    void start(const Group& group) {
        first = group.first;
        std::fill_n(cfreach.begin(), group.end - group.first, nullptr);
    }
    const float*& reach(int node) { return cfreach[node - first]; }
    float* reach_row(int node) const { return rows.data() + (node - first) * stride; }
    float* cfv(int node) const { return reach_row(node) + values; }
};

// What one thread needs for a pass.
class Walker {
public:
    std::vector<Frame> frames;  // For each street.
    Buffer<float> spare;
    Pass pass{};

    explicit Walker(const Game& game)
        : spare(2 * MAX_MOVES * game.width), game(game),
          running_sums((1 + SUMS_A_HOLE * game.width) * PADDING), unused_lane(game.width) {
        for (const Street& street : game.streets)
            frames.emplace_back(street, game.width, &street == &game.streets.back());
    }

    // Values the nodes of a group whose frame has been given a reach. `team` shares the next
    // boards.
    void walk(const Board& board, const Group& group, std::vector<Walker>* team = nullptr) {
        on_best_path([&](auto path)
                         ALWAYS_INLINE { descend<FloatsOf<decltype(path)>>(board, group); });
        if (!board.next.empty()) deal(board, team);
        on_best_path([&](auto path)
                         ALWAYS_INLINE { ascend<FloatsOf<decltype(path)>>(board, group); });
    }

private:
    using Sink = std::function<void(int root, const float* cfv)>;
    const Game& game;
    Buffer<float> running_sums, unused_lane;
    std::vector<float> results;  // Of the team: next boards x roots x holes.

    template <class V> ALWAYS_INLINE void descend(const Board& board, const Group& group) {
        const Street& street = game.streets[board.street];
        Frame& frame = frames[board.street];
        for (int n = group.first; n < group.end; ++n) {
            const Node& node = street.nodes[n];
            const float* cfreach = frame.reach(n);
            if (!cfreach || node.actor < 0) continue;
            if (node.actor == pass.traverser) {
                std::fill_n(&frame.reach(node.first), node.count, cfreach);
                continue;
            }
            const Decision decision = game.open(board, node, spare.data());
            with_kernel<V>(decision, pass, [&](const auto& kernel) ALWAYS_INLINE {
                kernel.split(cfreach, frame.reach_row(node.first), frame.stride);
            });
            if (pass.mode == Mode::Train)
                game.sums.close<V>(game.cells(board, node), decision.sums, pass.dither);
            for (int child = node.first; child < node.first + node.count; ++child)
                if (any_reach(frame.reach_row(child), decision.width))
                    frame.reach(child) = frame.reach_row(child);
        }
    }

    ALWAYS_INLINE static bool any_reach(const float* row, int width) {
        for (int i = width - PADDING; i >= 0; i -= PADDING) {
            uint64_t bits[PADDING / 2];
            std::memcpy(bits, row + i, sizeof bits);
            if (bits[0] | bits[1] | bits[2] | bits[3]) return true;
        }
        return false;
    }

    // The traverser's regrets in this group, and the opponent's tables in the next. After the last
    // group come the next board's, which are about where they would be if it had as many holes.
    Lookahead next_tables(const Board& board, const Group& group) const {
        const Street& street = game.streets[board.street];
        const int own = pass.traverser, other = 1 - own;
        const bool last = &group == &street.groups.back();
        const Group& next = last ? street.groups.front() : *(&group + 1);
        const size_t skip = last ? game.cell(board, 1, street.rows[1]) - board.cells[0] : 0;
        const auto span = [&](const Table& table, int player, const Group& of, size_t offset) {
            const auto address = [&](int row) {
                return table.address(
                    std::min(game.cell(board, player, row) + offset, game.cell_count));
            };
            return Lookahead::Span{address(of.first_row[player]), address(of.end_row[player])};
        };
        return {{span(game.regrets, own, group, 0), span(game.regrets, other, next, skip),
                 span(game.sums, other, next, skip)}};
    }

    template <class V> ALWAYS_INLINE void value_terminals(const Board& board, const Group& group) {
        const Street& street = game.streets[board.street];
        Frame& frame = frames[board.street];
        Lookahead ahead = next_tables(board, group);
        for (int n = group.first; n < group.end;) {
            Terminals terminals;
            int lane = 0;
            for (; n < group.end && lane < LANES<V>; ++n) {
                const Node& node = street.nodes[n];
                if (node.actor >= 0 || node.actor == DEAL || !frame.reach(n)) continue;
                terminals.cfreach[lane] = frame.reach(n), terminals.cfv[lane] = frame.cfv(n);
                terminals.stake[lane] = node.payoff.stake;
                terminals.flat[lane++] = node.payoff.flat[pass.traverser];
            }
            if (!lane) break;
            for (; lane < LANES<V>; ++lane) {
                terminals.cfreach[lane] = terminals.cfreach[0],
                terminals.cfv[lane] = unused_lane.data();
                terminals.stake[lane] = terminals.flat[lane] = 0;
            }
            settle<V>(terminals, board.holes(pass.traverser), board.holes(1 - pass.traverser),
                      running_sums.data(), ahead);
        }
    }

    template <class V> ALWAYS_INLINE void ascend(const Board& board, const Group& group) {
        const Street& street = game.streets[board.street];
        Frame& frame = frames[board.street];
        const int width = board.holes(pass.traverser).padded;
        const Places& orbits = board.orbits[pass.traverser];
        value_terminals<V>(board, group);
        for (int n = group.end - 1; n >= group.first; --n) {
            const Node& node = street.nodes[n];
            if (!frame.reach(n)) continue;
            float* cfv = frame.cfv(n);
            if (node.actor < 0) {
                if (!orbits.empty()) average_orbits(orbits, cfv);
            } else if (node.actor == pass.traverser) {
                const Decision decision = game.open(
                    board, node, spare.data(), pass.mode != Mode::Best, pass.mode == Mode::Average);
                with_kernel<V>(decision, pass, [&](const auto& kernel) ALWAYS_INLINE {
                    kernel.choose(frame.cfv(node.first), frame.stride, cfv);
                });
                if (pass.writes_regrets())
                    game.regrets.close<V>(game.cells(board, node), decision.regrets, pass.dither);
            } else {
                const float* moves[MAX_MOVES];
                int count = 0;
                for (int child = node.first; child < node.first + node.count; ++child)
                    if (frame.reach(child)) moves[count++] = frame.cfv(child);
                for (int i = 0; i < width; i += LANES<V>) {
                    V total{};
                    for (int a = 0; a < count; ++a) total += load<V>(moves[a] + i);
                    store(cfv + i, total);
                }
            }
        }
    }

    // One card was dealt for all that are like it. The mean over holes that are alike makes up for
    // the others, and keeps the strategies of such holes equal to the last bit.
    static void average_orbits(const Places& orbits, float* cfv) {
        float totals[HOLE_COUNT], sizes[HOLE_COUNT];
        const size_t count = orbits.size();
        std::fill_n(totals, count, 0.f), std::fill_n(sizes, count, 0.f);
        for (size_t i = 0; i < count; ++i) totals[orbits[i]] += cfv[i], sizes[orbits[i]] += 1;
        for (size_t i = 0; i < count; ++i) cfv[i] = totals[orbits[i]] / sizes[orbits[i]];
    }

    // Walks a board, from the reach in the frame `before`, and hands over each root's values.
    void visit(const Board& board, Frame& before, const Sink& sink) {
        const Street& street = game.streets[board.street];
        const std::vector<int>& deals = game.streets[board.street - 1].deals;
        const Holes& other = board.holes(1 - pass.traverser);
        const uint16_t* from = board.from[1 - pass.traverser].data();
        Frame& frame = frames[board.street];
        for (const Group& group : street.groups) {
            frame.start(group);
            bool reached = false;
            for (int root = group.first_root; root < group.end_root; ++root) {
                const float* cfreach = before.reach(deals[root]);
                if (!cfreach) continue;
                float* row = frame.reach_row(street.roots[root]);
#pragma GCC unroll 4
                for (int j = 0; j < other.count; ++j) row[j] = cfreach[from[j]];
                std::fill(row + other.count, row + other.padded, 0.f);
                frame.reach(street.roots[root]) = row, reached = true;
            }
            if (!reached) continue;
            walk(board, group);
            for (int root = group.first_root; root < group.end_root; ++root)
                if (frame.reach(street.roots[root])) sink(root, frame.cfv(street.roots[root]));
        }
    }

    // A chance node. The boards are added up in order, whichever threads walked them.
    void deal(const Board& board, std::vector<Walker>* team) {
        const std::vector<int>& deals = game.streets[board.street].deals;
        Frame& frame = frames[board.street];
        const size_t width = board.holes(pass.traverser).padded;
        for (const int node : deals) std::fill_n(frame.cfv(node), width, 0.f);
        const auto add = [&](const Board& next, int root, const float* cfv) {
            float* total = frame.cfv(deals[root]);
            const Places& from = next.from[pass.traverser];
            const float chance = next.chance;
#pragma GCC unroll 4
            for (size_t i = 0; i < from.size(); ++i) total[from[i]] += chance * cfv[i];
        };
        if (!team || team->size() == 1) {
            for (const Board& next : board.next)
                visit(next, frame, [&](int root, const float* cfv) { add(next, root, cfv); });
            return;
        }
        results.resize(std::max(results.size(), board.next.size() * deals.size() * width));
        const auto result = [&](size_t b, int root) {
            return &results[(b * deals.size() + root) * width];
        };
        std::atomic<size_t> taken{0};
        const auto work = [&](Walker& walker) {
            [[maybe_unused]] const NoSubnormals quick;
            for (size_t b; (b = taken++) < board.next.size();)
                walker.visit(board.next[b], frame, [&](int root, const float* cfv) {
                    std::copy_n(cfv, board.next[b].holes(pass.traverser).count, result(b, root));
                });
        };
        std::vector<std::thread> threads;
        try {
            for (Walker& walker : *team)
                if (&walker != this)
                    walker.pass = pass, threads.emplace_back(work, std::ref(walker));
        } catch (const std::system_error&) {  // The threads that did start do all the work.
        }
        work(*this);
        for (std::thread& thread : threads) thread.join();
        for (size_t b = 0; b < board.next.size(); ++b)
            for (size_t root = 0; root < deals.size(); ++root)
                if (frame.reach(deals[root])) add(board.next[b], int(root), result(b, int(root)));
    }
};

}  // namespace feltwork::postflop
