// The betting tree cut into streets. A street is a forest, with a root for each line that leads
// to it, and is the same on every board.
#pragma once

#include <algorithm>
#include <vector>

namespace feltwork::postflop {

constexpr int SHOWDOWN = -1, FOLDED = -2, DEAL = -3;  // In place of an actor.
constexpr int MAX_MOVES = 64;
constexpr int GROUP_NODES = 48;  // A river is walked so many nodes at a time, to stay in the cache.

// At a terminal node, a player gets `flat`, plus `stake` for the better hand or less it for the
// worse.
struct Payoff {
    float stake, flat[2];
};

struct TreeNode {
    int actor, street, first, count;
    Payoff payoff;
};

struct Node {
    int actor = DEAL;
    int first = 0, count = 0;   // The children, which come later in the same group.
    int row = 0, decision = 0;  // The first of its actor's rows, and its number, on this street.
    Payoff payoff{};
};

struct Group {  // Some whole trees of the forest.
    int first_root, end_root, first, end;
    int first_row[2], end_row[2];
};

struct Street {
    std::vector<Node> nodes;
    std::vector<int> roots;
    std::vector<int> deals;   // The node from which each root of the next street hangs.
    std::vector<int> places;  // Of each node of the whole tree; -1 if it is not here.
    std::vector<Group> groups;
    int rows[2] = {}, decisions = 0, largest_group = 0;
};

// `roots` start the first street. An all-in is a DEAL on each street up to its showdown.
inline std::vector<Street> cut_streets(const std::vector<TreeNode>& tree, std::vector<int> roots,
                                       int count) {
    std::vector<Street> streets(count);
    for (int s = 0; s < count; ++s) {
        Street& street = streets[s];
        street.places.assign(tree.size(), -1);
        std::vector<int> sources, later_roots;
        Group group{};
        for (const int root : roots) {
            street.roots.push_back(int(sources.size()));
            sources.push_back(root);
            for (size_t at = street.nodes.size(); at < sources.size(); ++at) {
                const TreeNode& source = tree[sources[at]];
                street.places[sources[at]] = int(at);
                Node& node = street.nodes.emplace_back();
                if (source.street > s) {
                    street.deals.push_back(int(at));
                    later_roots.push_back(sources[at]);
                    continue;
                }
                node.actor = source.actor, node.payoff = source.payoff;
                if (node.actor < 0) continue;
                node.first = int(sources.size()), node.count = source.count;
                node.row = street.rows[node.actor], node.decision = street.decisions++;
                street.rows[node.actor] += node.count;
                for (int move = 0; move < node.count; ++move)
                    sources.push_back(source.first + move);
            }
            group.end_root = int(street.roots.size()), group.end = int(sources.size());
            std::copy_n(street.rows, 2, group.end_row);
            const bool full = s == count - 1 && group.end - group.first >= GROUP_NODES;
            if (!full && street.roots.size() < roots.size()) continue;
            street.groups.push_back(group);
            street.largest_group = std::max(street.largest_group, group.end - group.first);
            group.first_root = group.end_root, group.first = group.end;
            std::copy_n(street.rows, 2, group.first_row);
        }
        roots = later_roots;
    }
    return streets;
}

}  // namespace feltwork::postflop
