// Space::Fit. docs/quality.md has the measurements behind its constants.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "retrieval/base/parallel.h"
#include "retrieval/search/space.h"

namespace akin {
namespace {

// The number of images at which the sample's mean, and its axes, are half believed.
constexpr float kImagesToCentre = 8;
constexpr float kImagesToWhiten = 32;

// Each damping is in units of the mean variance, and is added to every variance.
constexpr float kGlobalDamping = 10;
constexpr float kLocalDamping = 3;

constexpr Eigen::Index kMostAnchors = 2048;
constexpr Eigen::Index kNeighbours = 5;
constexpr std::size_t kBlock = 256;

Matrix Transformed(const Matrix& rows, const Matrix& transform) {
  Matrix unit(rows.rows(), rows.cols());
  ForEachBlock(rows.rows(), kBlock, [&](std::size_t first, std::size_t count) {
    unit.middleRows(first, count) = Similarities(rows.middleRows(first, count), transform);
  });
  NormalizeRows(unit);
  return unit;
}

// The scatter of the steps, in `rows`, from evenly spread anchors to their nearest neighbours in
// `metric`. Rows of one image are not neighbours.
Matrix NeighbourScatter(const Matrix& rows, const Matrix& metric, Eigen::Index rows_per_image) {
  const Eigen::Index anchors = std::min(rows.rows(), kMostAnchors);
  Matrix steps(anchors * kNeighbours, rows.cols());
  ForEachBlock(anchors, kBlock, [&](std::size_t first, std::size_t count) {
    std::vector<Eigen::Index> chosen(count);
    for (std::size_t i = 0; i < count; ++i) chosen[i] = (first + i) * rows.rows() / anchors;
    Matrix near = Similarities(metric(chosen, Eigen::placeholders::all), metric);
    for (Eigen::Index i = 0; i < near.rows(); ++i) {
      near.row(i).segment(chosen[i] / rows_per_image * rows_per_image, rows_per_image).fill(-2);
      for (Eigen::Index k = 0, nearest = 0; k < kNeighbours; ++k) {
        near.row(i).maxCoeff(&nearest);
        near(i, nearest) = -2;
        steps.row((first + i) * kNeighbours + k) = rows.row(chosen[i]) - rows.row(nearest);
      }
    }
  });
  return Gram(steps.transpose());
}

}  // namespace

Space Space::Fit(Matrix sample, const FitOptions& options) {
  Space space(static_cast<int>(sample.cols()));
  NormalizeRows(sample);
  const Vector mean = sample.colwise().mean();
  sample.rowwise() -= mean.transpose();
  const auto [axes, variances] = FindPrincipalAxes(sample);
  constexpr float kAllAlike = 1e-8F;
  if (!(variances.sum() > kAllAlike)) return space;

  const Eigen::Index images = sample.rows() / options.rows_per_image;
  const auto belief = [images](float half) { return images / (images + half); };
  const Vector gains =
      (variances.array() / variances.mean() + kGlobalDamping).pow(-0.25F * belief(kImagesToWhiten));
  const Matrix global = gains.asDiagonal() * axes;
  space.mean_ = mean * belief(kImagesToCentre);
  space.transform_ = global;
  if (images <= kNeighbours) return space;

  // With fewer rows than dimensions, any set of steps could be flattened, so they count for less.
  const float damping = kLocalDamping + 2 * std::pow(1.0F * sample.cols() / sample.rows(), 3.0F);
  const Matrix rows = Transformed(sample, global);
  sample = {};
  Matrix local = Matrix::Identity(rows.cols(), rows.cols());
  for (int round = 0; round < options.rounds; ++round) {
    const Matrix scatter = NeighbourScatter(rows, round == 0 ? rows : Transformed(rows, local),
                                            options.rows_per_image);
    const float usual = scatter.diagonal().mean();
    if (!(usual > kAllAlike)) break;
    local = InvertRidge(scatter / usual, damping) * damping;
  }
  space.transform_ = Similarities(local, global.transpose());
  return space;
}

}  // namespace akin
