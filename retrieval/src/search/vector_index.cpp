#include "search/vector_index.h"

#include <cstring>
#include <format>
#include <numeric>

#include "retrieval/base/error.h"
#include "retrieval/base/hash.h"
#include "retrieval/base/parallel.h"
#include "retrieval/base/sample.h"

namespace akin {
namespace {

constexpr std::size_t kProjectBlock = 1024;
constexpr std::size_t kScoreBlock = 32'768;

// Fewer rows are measured again sooner than a file is written.
constexpr std::size_t kRowsWorthCaching = 256;

// A cache file holds this, the scales, and then FAISS's index if there is one.
struct CacheHeader {
  std::uint64_t checksum;  // Of all that follows it.
  std::uint64_t scales;
};

template <typename T>
std::string_view BytesOf(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

}  // namespace

std::vector<Row> RowRange(std::size_t first, std::size_t count) {
  std::vector<Row> rows(count);
  std::iota(rows.begin(), rows.end(), static_cast<Row>(first));
  return rows;
}

VectorIndex::VectorIndex(std::shared_ptr<const StoredRows> rows, std::shared_ptr<const Space> space,
                         const VectorIndexOptions& options, const VectorIndex* earlier)
    : rows_(std::move(rows)), space_(std::move(space)) {
  const auto lags = [&](const VectorIndex& index) {
    const std::size_t indexed = index.approximate_ ? index.approximate_->size() : 0;
    return options.approximate && rows_->size() > indexed + kExactRows;
  };
  if (earlier != nullptr && earlier->space_ == space_ && !lags(*earlier)) {
    cache_file_ = earlier->cache_file_;
    scales_ = earlier->scales_;
    approximate_ = earlier->approximate_;
    MeasureNewRows();
    return;
  }
  cache_file_ = options.cache_folder / std::format("{}-{:016x}.index", options.name,
                                                   Checksum(BytesOf<float>(space_->Pack())));
  ReadCache();
  const bool outdated = lags(*this) || rows_->size() >= scales_.size() + kRowsWorthCaching;
  MeasureNewRows();
  if (lags(*this)) IndexNewRows();
  if (outdated) WriteCache();
}

Matrix VectorIndex::Project(std::span<const Row> rows) const {
  Matrix projected(rows.size(), rows_->dimension());
  ForEachBlock(rows.size(), kProjectBlock, [&](std::size_t first, std::size_t count) {
    projected.middleRows(first, count) = space_->Project(rows_->Read(rows.subspan(first, count)));
  });
  return projected;
}

std::vector<float> VectorIndex::Scores(const Vector& direction, std::span<const Row> rows) const {
  const Space::Probe probe = space_->Aim(direction);
  std::vector<float> scores(rows.size());
  ForEachBlock(rows.size(), kScoreBlock, [&](std::size_t first, std::size_t count) {
    rows_->Dot(rows.subspan(first, count), probe.weights, &scores[first]);
    for (std::size_t i = first; i < first + count; ++i) {
      const Space::Scale& scale = scales_[rows[i]];
      scores[i] = scale.gain * scores[i] - scale.pull * probe.offset;
    }
  });
  return scores;
}

void VectorIndex::MeasureNewRows() {
  const std::size_t known = std::min(scales_.size(), rows_->size());
  scales_.resize(rows_->size());
  ForEachBlock(rows_->size() - known, kProjectBlock, [&](std::size_t first, std::size_t count) {
    space_->Measure(rows_->Read(RowRange(known + first, count)),
                    std::span(scales_).subspan(known + first, count));
  });
}

void VectorIndex::IndexNewRows() {
  const std::size_t size = rows_->size();
  if (!approximate_) {
    const auto sample = Sample<Row>(RowRange(0, size), ApproximateIndex::TrainingRows(size));
    approximate_ = std::make_shared<ApproximateIndex>(Project(sample), size);
  }
  constexpr std::size_t kAddBlock = 32'768;
  for (std::size_t first = 0; (first = approximate_->size()) < size;) {
    approximate_->Add(Project(RowRange(first, std::min(kAddBlock, size - first))));
  }
}

void VectorIndex::ReadCache() {
  MappedFile file;
  try {
    file = MappedFile(cache_file_);
  } catch (const FileError&) {
    return;
  }
  const std::string_view bytes = file.text();
  CacheHeader header{};
  if (bytes.size() < sizeof(header)) return;
  std::memcpy(&header, bytes.data(), sizeof(header));
  if (header.checksum != Checksum(bytes.substr(sizeof(header.checksum)))) return;
  // A cache that is ahead of these rows may be of a later state than a restored backup.
  if (header.scales > rows_->size()) return;
  const auto* scales = reinterpret_cast<const Space::Scale*>(bytes.data() + sizeof(header));
  scales_.assign(scales, scales + header.scales);
  const std::string_view index = bytes.substr(sizeof(header) + header.scales * sizeof(*scales));
  if (!index.empty()) approximate_ = std::make_shared<ApproximateIndex>(index);
}

void VectorIndex::WriteCache() const {
  CacheHeader header{.scales = scales_.size()};
  std::string bytes(BytesOf<CacheHeader>({&header, 1}));
  bytes += BytesOf<Space::Scale>(scales_);
  if (approximate_) bytes += approximate_->Serialize();
  header.checksum = Checksum(std::string_view(bytes).substr(sizeof(header.checksum)));
  std::memcpy(bytes.data(), &header, sizeof(header));
  std::error_code ignored;
  std::filesystem::create_directories(cache_file_.parent_path(), ignored);
  try {
    WriteFile(cache_file_, bytes);
  } catch (const FileError&) {  // NOLINT(bugprone-empty-catch): a full disk must not stop a search.
  }
}

}  // namespace akin
