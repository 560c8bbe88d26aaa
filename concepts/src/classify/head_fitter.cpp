#include "classify/head_fitter.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "retrieval/base/cores.h"
#include "retrieval/base/parallel.h"

namespace akin {
namespace {

constexpr float kLinearRidge = 1;
constexpr float kKernelRidge = 0.5F;
// A share of the trace, above single precision's rounding: equal landmarks still factorise.
constexpr float kJitter = 1e-6F;
constexpr std::size_t kBlock = 2048;
constexpr std::size_t kMostAtOnce = 16;

}  // namespace

HeadFitter::HeadFitter(const TrainingSet& set, const Split& split, const FitOptions& options,
                       RowList landmarks)
    : set_(set), split_(split), seed_(options.seed), landmarks_(std::move(landmarks)) {
  if (options.head && IsClassical(*options.head)) return;
  shape_.landmarks = Gather(set.rows, landmarks_);
  if (shape_.landmarks.rows() > 0) landmark_penalty_ = LandmarkUnits(Gram(shape_.landmarks));
  const Eigen::Index width = 1 + set.rows.cols() + shape_.landmarks.rows();
  sums_.resize(split.size(), {Matrix::Zero(width, width), Matrix::Zero(set.classes, width)});

  std::vector<std::pair<int, RowList>> blocks;
  for (int part = 0; part < split.size(); ++part) {
    if (!split.Sees(split.size(), part)) continue;
    for (const Eigen::Index row : split.parts[part]) {
      if (set.weights[row] == 0) continue;
      if (blocks.empty() || blocks.back().first != part || blocks.back().second.size() == kBlock) {
        blocks.emplace_back(part, RowList());
      }
      blocks.back().second.push_back(row);
    }
  }
  // A round of blocks at a time, added in order, so that rounding is the same on every run.
  const std::size_t round = std::min<std::size_t>(CoreCount(), kMostAtOnce);
  for (std::size_t first = 0; first < blocks.size(); first += round) {
    std::vector<Sums> found(std::min(round, blocks.size() - first));
    ForEachBlock(found.size(), 1,
                 [&](std::size_t i, std::size_t) { found[i] = Sum(blocks[first + i].second); });
    for (std::size_t i = 0; i < found.size(); ++i) {
      Sums& sums = sums_[blocks[first + i].first];
      sums.squares += found[i].squares;
      sums.targets += found[i].targets;
    }
  }
}

HeadFitter::Sums HeadFitter::Sum(const RowList& rows) const {
  Matrix features = shape_.Features(Gather(set_.rows, rows));
  Matrix targets = Matrix::Zero(set_.classes, features.cols());
  for (Eigen::Index i = 0; i < features.rows(); ++i) {
    const float weight = set_.weights[rows[i]];
    targets.row(set_.labels[rows[i]]) += weight * features.row(i);
    features.row(i) *= std::sqrt(weight);
  }
  return {Gram(features.transpose()), std::move(targets)};
}

FittedHead HeadFitter::Fit(HeadKind kind, int held) const {
  if (!IsClassical(kind)) {
    return {Solve(kind, held), kind == HeadKind::kKernel ? landmarks_ : RowList()};
  }
  auto [classical, landmarks] = FitClassical(kind, set_, split_.SeenBy(held), seed_);
  return {{.landmarks = Gather(set_.rows, landmarks),
           .weights = Matrix::Identity(set_.classes, set_.classes),
           .classical = std::move(classical)},
          std::move(landmarks)};
}

Head HeadFitter::Solve(HeadKind kind, int held) const {
  Head head = kind == HeadKind::kKernel ? shape_ : Head();
  const Eigen::Index landmarks = head.landmarks.rows();
  const Eigen::Index linear = sums_[0].targets.cols() - shape_.landmarks.rows();
  const Eigen::Index width = linear + landmarks;
  // By columns, which Eigen factorises faster; the sums are symmetric.
  Eigen::MatrixXf system = Eigen::MatrixXf::Zero(width, width);
  Eigen::MatrixXf targets = Eigen::MatrixXf::Zero(width, sums_[0].targets.rows());
  for (int part = 0; part < split_.size(); ++part) {
    if (!split_.Sees(held, part)) continue;
    system += sums_[part].squares.topLeftCorner(width, width).transpose();
    targets += sums_[part].targets.leftCols(width).transpose();
  }
  system.diagonal().array() += kJitter * system.trace();
  system.diagonal().head(linear).array() += landmarks > 0 ? kKernelRidge : kLinearRidge;
  if (landmarks > 0) {
    system.bottomRightCorner(landmarks, landmarks) += kKernelRidge * landmark_penalty_.transpose();
    system.diagonal().tail(landmarks).array() += kJitter * landmark_penalty_.trace();
  }
  Eigen::LLT<Eigen::Ref<Eigen::MatrixXf>>(system).solveInPlace(targets);
  head.weights = targets.transpose();
  return head;
}

}  // namespace akin
