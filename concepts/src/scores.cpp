#include "concepts/scores.h"

#include <algorithm>

namespace akin {

double Auroc(std::span<const float> scores, const std::vector<bool>& positive) {
  std::vector<float> negatives;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (!positive[i]) negatives.push_back(scores[i]);
  }
  std::ranges::sort(negatives);
  double wins = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (!positive[i]) continue;
    const auto ties = std::ranges::equal_range(negatives, scores[i]);
    wins += static_cast<double>(ties.begin() - negatives.begin()) + 0.5 * ties.size();
  }
  return wins / negatives.size() / (scores.size() - negatives.size());
}

double AveragePrecision(const std::vector<bool>& ranking, std::size_t relevant) {
  double found = 0;
  double sum = 0;
  for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
    if (ranking[rank]) sum += ++found / (rank + 1);
  }
  return sum / relevant;
}

}  // namespace akin
