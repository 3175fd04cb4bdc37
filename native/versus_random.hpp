// One hand's equity against random hands.
#pragma once

#include "evaluator.hpp"

namespace feltwork {

// Enough for 3,600 showdowns or more, and so for a standard error below 0.01.
constexpr int QUICK_ROUNDS = 80;

// Exact heads-up on the river; otherwise sampled, with the cards as the seed. The hole and the
// board (up to five cards) must not overlap, and there are 1 to 9 opponents.
double equity_vs_random(Hand hole, Hand board, int opponents, int rounds = QUICK_ROUNDS);

}  // namespace feltwork
