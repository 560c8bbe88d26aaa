#pragma once

#include <span>
#include <vector>

namespace akin {

// The chance that a positive outscores a negative; ties count half. Both sides must occur.
double Auroc(std::span<const float> scores, const std::vector<bool>& positive);

// Of a ranking, best first, when `relevant` items exist in all.
double AveragePrecision(const std::vector<bool>& ranking, std::size_t relevant);

}  // namespace akin
