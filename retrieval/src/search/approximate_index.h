#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "search/stored_rows.h"

namespace faiss {
struct Index;
}

namespace akin {

// FAISS inverted lists of 4-bit codes over rows 0 to size(): quick, and right only roughly.
class ApproximateIndex {
 public:
  // An empty index for about `expected` rows, trained on a sample of TrainingRows(expected).
  ApproximateIndex(const Matrix& sample, std::size_t expected);
  static std::size_t TrainingRows(std::size_t expected);

  // FAISS trusts what it reads: check these bytes first.
  explicit ApproximateIndex(std::string_view serialized);
  std::string Serialize() const;
  ~ApproximateIndex();

  std::size_t size() const;
  void Add(const Matrix& next_rows);

  // The `count` rows that seem to lie furthest along `direction`. `effort`, from 1, multiplies the
  // number of lists that are read. Safe on several threads.
  std::vector<Row> Nearest(const Vector& direction, std::size_t count, double effort) const;

 private:
  std::unique_ptr<faiss::Index> index_;
  mutable std::mutex searching_;  // FastScan takes its number of lists from a member.
};

}  // namespace akin
