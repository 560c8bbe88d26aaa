#include "concepts/classify/training.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "classify/assess.h"
#include "classify/calibration.h"
#include "classify/head_fitter.h"
#include "concepts/classify/class_sample.h"
#include "retrieval/base/parallel.h"
#include "retrieval/base/sample.h"
#include "retrieval/base/shuffle.h"
#include "retrieval/base/stopwatch.h"

namespace akin {
namespace {

// A pass over the rows costs their number times the square of the landmarks'. So a few thousand
// rows can afford many, and more rows get few until they have enough to teach more.
constexpr std::size_t kFewRows = 5000;
constexpr std::size_t kLandmarksOfFewRows = 1024;
constexpr std::size_t kRowsPerLandmark = 24;
constexpr std::size_t kFewestLandmarks = 384;
constexpr std::size_t kMostLandmarks = 2560;

// Measuring a row's neighbours costs far more than scoring it, and more would settle nothing.
constexpr std::size_t kMostJudged = 5000;
// Every prediction is measured against each of these.
constexpr std::size_t kMostTrusted = 10'000;
// A score for each class is held for no more rows at once, which are plenty to calibrate by.
constexpr std::size_t kMostScored = 20'000;
constexpr std::size_t kBlock = 512;

using Role = bool (Split::*)(int) const;

RowList RowsThat(const Split& split, Role role) {
  RowList rows;
  for (int part = 0; part < split.size(); ++part) {
    if ((split.*role)(part)) {
      rows.insert(rows.end(), split.parts[part].begin(), split.parts[part].end());
    }
  }
  return rows;
}

// A head for each part that is held out, calibrated on the rows that tune.
class HeldOut {
 public:
  HeldOut(const TrainingSet& set, const Split& split, const HeadFitter& fitter, HeadKind kind)
      : set_(set),
        kind_(kind),
        heads_(split.size()),
        part_of_(set.labels.size()),
        tuning_(Sample<Eigen::Index>(RowsThat(split, &Split::Tunes), kMostScored)) {
    ForEachBlock(split.size(), 1, [&](std::size_t part, std::size_t) {
      if (split.Tunes(part) || split.Tests(part)) heads_[part] = fitter.Fit(kind, part).head;
      for (const Eigen::Index row : split.parts[part]) part_of_[row] = part;
    });
    tuning_scores_ = RawScores(tuning_);
    calibration_ =
        CalibrateScores(tuning_scores_, Gather(set.labels, tuning_), Gather(set.weights, tuning_));
  }

  HeadKind kind() const { return kind_; }
  double loss() const { return calibration_.loss; }

  // Each row's, from the head that never saw it. The rows come part by part.
  Matrix Probabilities(const RowList& rows) const {
    Matrix scores = rows == tuning_ ? tuning_scores_ : RawScores(rows);
    scores.array().rowwise() *= calibration_.gains.transpose().array();
    return Softmax(scores, calibration_.sharpness);
  }

  Head Calibrated(Head head) const {
    head.weights.array().colwise() *= calibration_.gains.array();
    head.sharpness = calibration_.sharpness;
    return head;
  }
  Head HeadFor(int part) const { return Calibrated(heads_[part]); }

 private:
  Matrix RawScores(std::span<const Eigen::Index> rows) const {
    Matrix scores(rows.size(), set_.classes);
    for (std::size_t start = 0, end = 0; start < rows.size(); start = end) {
      const std::size_t part = part_of_[rows[start]];
      while (end < rows.size() && part_of_[rows[end]] == part) ++end;
      ForEachBlock(end - start, kBlock, [&](std::size_t first, std::size_t count) {
        scores.middleRows(start + first, count) =
            heads_[part].Scores(Gather(set_.rows, rows.subspan(start + first, count)));
      });
    }
    return scores;
  }

  const TrainingSet& set_;
  HeadKind kind_;
  std::vector<Head> heads_;
  std::vector<std::size_t> part_of_;
  RowList tuning_;
  Matrix tuning_scores_;
  Calibration calibration_;
};

RowList ChooseLandmarks(const Split& split, const FitOptions& options) {
  if (options.head && options.head != HeadKind::kKernel) return {};
  const RowList rows = split.SeenBy(split.size());
  const std::size_t count = rows.size() <= kFewRows ? kLandmarksOfFewRows
                                                    : std::clamp(rows.size() / kRowsPerLandmark,
                                                                 kFewestLandmarks, kMostLandmarks);
  return Sample<Eigen::Index>(rows, count, options.seed);
}

HeldOut ChooseHead(const TrainingSet& set, const Split& split, const HeadFitter& fitter,
                   const FitOptions& options) {
  HeldOut first(set, split, fitter, options.head.value_or(HeadKind::kLinear));
  if (options.head) return first;
  HeldOut kernel(set, split, fitter, HeadKind::kKernel);
  return std::move(kernel.loss() < first.loss() ? kernel : first);
}

RowList Trusted(const TrainingSet& set, RowList rows, const TrustOptions& options) {
  rows = SampleByClass(set.labels, std::move(rows), kMostTrusted);
  if (options.density_filter == 0) return rows;
  return ClassNeighbours(set.stored, set.labels, std::move(rows)).Densest(options.density_filter);
}

struct Judged {
  std::vector<Judgement> judgements;
  std::vector<bool> right;
};

Judged JudgeHeldOut(const TrainingSet& set, const Split& split, const HeldOut& held_out,
                    const TrustOptions& options, Role role) {
  Judged judged;
  for (int part = 0; part < split.size(); ++part) {
    if (!(split.*role)(part)) continue;
    const RowList rows = Sample<Eigen::Index>(
        split.parts[part], split.rotating ? kMostJudged / split.size() : kMostJudged);
    const ClassNeighbours neighbours(set.stored, set.labels,
                                     Trusted(set, split.SeenBy(part), options));
    const auto found = Judge(held_out.HeadFor(part), neighbours, options,
                             {Gather(set.stored, rows), Gather(set.rows, rows)});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      judged.judgements.push_back(found[i]);
      judged.right.push_back(found[i].label == set.labels[rows[i]]);
    }
  }
  return judged;
}

}  // namespace

Trained TrainHead(const TrainingSet& set, const Split& split, const FitOptions& options) {
  Trained trained{.trusted = Trusted(set, split.SeenBy(split.size()), options.trust)};
  const Stopwatch summing;
  const HeadFitter fitter(set, split, options, ChooseLandmarks(split, options));
  trained.fit_seconds = summing.seconds();
  const HeldOut held_out = ChooseHead(set, split, fitter, options);
  const Stopwatch solving;
  auto [head, landmarks] = fitter.Fit(held_out.kind(), split.size());
  trained.head = held_out.Calibrated(std::move(head));
  trained.landmarks = std::move(landmarks);
  trained.kind = held_out.kind();
  trained.fit_seconds += solving.seconds();

  Judged judged = JudgeHeldOut(set, split, held_out, options.trust, &Split::Tunes);
  trained.trust = TrustModel::Fit(judged.judgements, judged.right);
  if (!split.rotating) judged = JudgeHeldOut(set, split, held_out, options.trust, &Split::Tests);
  const RowList tested = RowsThat(split, &Split::Tests);
  trained.assessment = AssessHead(set, tested, held_out.Probabilities(tested));
  trained.assessment.signals = AssessSignals(trained.trust, judged.judgements, judged.right);
  return trained;
}

std::vector<Point> LearningCurve(TrainingSet set, const Split& split, const Trained& trained) {
  const RowList tested = RowsThat(split, &Split::Tests);
  const std::size_t learned = split.SeenBy(split.size() - 1).size();
  RowList order(set.labels.size());
  std::iota(order.begin(), order.end(), 0);
  Shuffle(order, 1);
  std::vector<Point> curve{{1.0 * learned, trained.assessment.accuracy}};
  for (const double share : {0.5, 0.25, 0.1, 0.03}) {
    if (share * learned < set.classes) break;
    for (auto i = static_cast<std::size_t>(share * order.size()); i < order.size(); ++i) {
      set.weights[order[i]] = 0;
    }
    const HeadFitter fitter(set, split, {.head = trained.kind}, trained.landmarks);
    const HeldOut held_out(set, split, fitter, trained.kind);
    const std::vector<int> predicted = BestClasses(held_out.Probabilities(tested));
    double right = 0;
    for (std::size_t i = 0; i < tested.size(); ++i) {
      right += predicted[i] == set.labels[tested[i]] ? 1 : 0;
    }
    curve.insert(curve.begin(), {std::round(share * learned), right / tested.size()});
  }
  return curve;
}

std::vector<Doubt> DoubtLabels(const TrainingSet& set, const Split& split,
                               const FitOptions& options) {
  const HeadFitter fitter(set, split, options, ChooseLandmarks(split, options));
  const HeldOut held_out = ChooseHead(set, split, fitter, options);
  const RowList tested = RowsThat(split, &Split::Tests);
  std::vector<Doubt> doubts;
  for (std::size_t first = 0; first < tested.size(); first += kMostScored) {
    const RowList some(tested.begin() + first,
                       tested.begin() + std::min(first + kMostScored, tested.size()));
    std::ranges::copy(ListDoubts(set, some, held_out.Probabilities(some)),
                      std::back_inserter(doubts));
  }
  std::ranges::stable_sort(doubts, {}, &Doubt::label_probability);
  return doubts;
}

}  // namespace akin
