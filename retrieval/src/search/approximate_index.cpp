#include "search/approximate_index.h"

#include <faiss/IndexFlat.h>
#include <faiss/IndexIVFPQFastScan.h>
#include <faiss/impl/io.h>
#include <faiss/index_io.h>

#include <algorithm>
#include <cmath>

namespace akin {
namespace {

constexpr int kValuesPerCode = 2;

// A refined query lies away from the data, so its best rows are spread over many lists.
constexpr double kShareOfListsRead = 0.125;
constexpr double kFewestListsRead = 48;

std::size_t ListsFor(std::size_t rows) { return std::lround(std::sqrt(rows)); }

// FAISS wants a whole number of codes, in pairs.
Matrix Padded(const Matrix& rows) {
  constexpr Eigen::Index kUnit = 2 * kValuesPerCode;
  Matrix padded = Matrix::Zero(rows.rows(), (rows.cols() + kUnit - 1) / kUnit * kUnit);
  padded.leftCols(rows.cols()) = rows;
  return padded;
}

}  // namespace

std::size_t ApproximateIndex::TrainingRows(std::size_t expected) { return 40 * ListsFor(expected); }

ApproximateIndex::ApproximateIndex(const Matrix& sample, std::size_t expected) {
  const Matrix padded = Padded(sample);
  const Eigen::Index dimension = padded.cols();
  auto index = std::make_unique<faiss::IndexIVFPQFastScan>(
      new faiss::IndexFlatIP(dimension), dimension, ListsFor(expected), dimension / kValuesPerCode,
      /*nbits=*/4, faiss::METRIC_INNER_PRODUCT);
  index->own_fields = true;
  index->by_residual = false;
  index->cp.spherical = true;
  index->cp.niter = 8;
  index->pq.cp.niter = 10;
  index->train(padded.rows(), padded.data());
  index_ = std::move(index);
}

ApproximateIndex::ApproximateIndex(std::string_view serialized) {
  faiss::VectorIOReader reader;
  reader.data.assign(serialized.begin(), serialized.end());
  index_.reset(faiss::read_index(&reader));
}

ApproximateIndex::~ApproximateIndex() = default;

std::string ApproximateIndex::Serialize() const {
  faiss::VectorIOWriter writer;
  const std::scoped_lock lock(searching_);
  faiss::write_index(index_.get(), &writer);
  return {writer.data.begin(), writer.data.end()};
}

std::size_t ApproximateIndex::size() const { return index_->ntotal; }

void ApproximateIndex::Add(const Matrix& next_rows) {
  index_->add(next_rows.rows(), Padded(next_rows).data());
}

std::vector<Row> ApproximateIndex::Nearest(const Vector& direction, std::size_t count,
                                           double effort) const {
  const Matrix query = Padded(direction.transpose());
  std::vector<float> scores(count);
  std::vector<faiss::idx_t> found(count);
  {
    const std::scoped_lock lock(searching_);
    auto& index = dynamic_cast<faiss::IndexIVF&>(*index_);
    const double lists = effort * std::max(kFewestListsRead, index.nlist * kShareOfListsRead);
    index.nprobe = std::min(index.nlist, static_cast<std::size_t>(lists));
    index.search(1, query.data(), static_cast<faiss::idx_t>(count), scores.data(), found.data());
  }
  std::erase(found, -1);
  return {found.begin(), found.end()};
}

}  // namespace akin
