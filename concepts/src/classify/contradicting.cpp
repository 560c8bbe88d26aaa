#include "concepts/classify/contradicting.h"

#include <algorithm>
#include <map>

#include "retrieval/base/parallel.h"

namespace akin {

std::vector<RowList> NearestContradicting(const TrainingSet& set, const RowList& rows,
                                          const RowList& among, std::size_t count) {
  constexpr std::size_t kAsking = 256;
  constexpr std::size_t kOffered = 1024;
  std::vector<RowList> nearest(rows.size());
  if (count == 0) return nearest;
  ForEachBlock(rows.size(), kAsking, [&](std::size_t first, std::size_t some) {
    const Matrix asking = Gather(set.rows, std::span(rows).subspan(first, some));
    std::vector<std::multimap<float, Eigen::Index, std::greater<>>> best(some);
    for (std::size_t at = 0; at < among.size(); at += kOffered) {
      const auto offered = std::span(among).subspan(at, std::min(kOffered, among.size() - at));
      const Matrix near = Similarities(asking, Gather(set.rows, offered));
      for (std::size_t i = 0; i < some; ++i) {
        for (std::size_t j = 0; j < offered.size(); ++j) {
          if (best[i].size() == count && near(i, j) <= best[i].rbegin()->first) continue;
          if (set.labels[offered[j]] == set.labels[rows[first + i]]) continue;
          best[i].emplace(near(i, j), offered[j]);
          if (best[i].size() > count) best[i].erase(std::prev(best[i].end()));
        }
      }
    }
    for (std::size_t i = 0; i < some; ++i) {
      for (const auto& [similarity, row] : best[i]) nearest[first + i].push_back(row);
    }
  });
  return nearest;
}

}  // namespace akin
