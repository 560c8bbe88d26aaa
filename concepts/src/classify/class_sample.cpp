#include "concepts/classify/class_sample.h"

#include <algorithm>
#include <map>

#include "retrieval/base/sample.h"

namespace akin {

RowList SampleByClass(const std::vector<int>& labels, RowList rows, std::size_t most) {
  constexpr std::size_t kMostAssured = 100;
  if (rows.size() <= most) return rows;
  std::map<int, RowList> classes;
  for (const Eigen::Index row : rows) classes[labels[row]].push_back(row);
  const auto few = std::clamp<std::size_t>(most / (2 * classes.size()), 1, kMostAssured);
  std::size_t assured = 0;
  for (const auto& [label, members] : classes) assured += std::min(few, members.size());
  const double share = assured < most ? 1.0 * (most - assured) / (rows.size() - assured) : 0;

  rows.clear();
  for (const auto& [label, members] : classes) {
    const std::size_t own = std::min(few, members.size());
    const auto count = own + static_cast<std::size_t>(share * (members.size() - own));
    std::ranges::copy(Sample<Eigen::Index>(members, count, label), std::back_inserter(rows));
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace akin
