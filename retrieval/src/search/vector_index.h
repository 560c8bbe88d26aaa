#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "retrieval/search/space.h"
#include "search/approximate_index.h"
#include "search/stored_rows.h"

namespace akin {

// Up to this many rows, scoring them all is about as quick as asking FAISS, and exact.
inline constexpr std::size_t kExactRows = 20'000;

struct VectorIndexOptions {
  std::filesystem::path cache_folder;
  std::string name;          // Starts the cache file's name.
  bool approximate = false;  // Whether to keep a FAISS index once there are rows enough.
};

// Stored rows, seen in a space. What it derives from them is cached in a checksummed file, and is
// derived again when that is missing, stale or damaged.
class VectorIndex {
 public:
  // `earlier` may be null. If it is in this very space, its work is reused.
  VectorIndex(std::shared_ptr<const StoredRows> rows, std::shared_ptr<const Space> space,
              const VectorIndexOptions& options, const VectorIndex* earlier);

  const Space& space() const { return *space_; }
  const std::filesystem::path& cache_file() const { return cache_file_; }

  Matrix Project(std::span<const Row> rows) const;
  std::vector<float> Scores(const Vector& direction, std::span<const Row> rows) const;

  // Null for a small index. Rows past its size are still to be scored exactly.
  const ApproximateIndex* approximate() const { return approximate_.get(); }

 private:
  void ReadCache();
  void WriteCache() const;
  void MeasureNewRows();
  void IndexNewRows();

  std::shared_ptr<const StoredRows> rows_;
  std::shared_ptr<const Space> space_;
  std::filesystem::path cache_file_;
  std::vector<Space::Scale> scales_;
  std::shared_ptr<ApproximateIndex> approximate_;  // Never changed once it is shared.
};

// `count` rows from `first` on.
std::vector<Row> RowRange(std::size_t first, std::size_t count);

}  // namespace akin
