#include "classify/assess.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "concepts/scores.h"

namespace akin {
namespace {

constexpr int kCalibrationBins = 10;
constexpr int kPercentileStep = 2;
constexpr std::size_t kRocPoints = 200;

// The truths in the order of their scores, the highest first.
std::vector<bool> ByScore(const std::vector<float>& scores, const std::vector<bool>& truths) {
  RowList order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](Eigen::Index i) { return scores[i]; });
  return Gather(truths, order);
}

bool HasBothSides(const std::vector<bool>& truths) {
  return std::ranges::adjacent_find(truths, std::not_equal_to()) != truths.end();
}

std::vector<Point> Roc(const std::vector<bool>& ranked) {
  const double positives = std::ranges::count(ranked, true);
  std::vector<Point> curve{{0, 0}};
  Point at;
  for (const bool positive : ranked) {
    (positive ? at.y : at.x) += 1 / (positive ? positives : ranked.size() - positives);
    if (at.x - curve.back().x + at.y - curve.back().y >= 2.0 / kRocPoints) curve.push_back(at);
  }
  curve.push_back({1, 1});
  return curve;
}

ClassScore ScoreClass(int label, const std::vector<int>& labels, const Matrix& probabilities,
                      const std::vector<std::vector<std::size_t>>& confusion) {
  ClassScore score{std::reduce(confusion[label].begin(), confusion[label].end())};
  double predicted = 0;
  for (const auto& row : confusion) predicted += row[label];
  const double right = confusion[label][label];
  score.precision = right / std::max(1.0, predicted);
  score.recall = right / std::max<double>(1, score.tested);
  score.f1 = 2 * right / std::max(1.0, predicted + score.tested);

  std::vector<bool> members(labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) members[i] = labels[i] == label;
  if (!HasBothSides(members)) return score;
  const std::vector scores(probabilities.col(label).begin(), probabilities.col(label).end());
  score.auroc = Auroc(scores, members);
  score.roc = Roc(ByScore(scores, members));
  return score;
}

void AssessCalibration(Assessment& assessment) {
  struct Bin {
    double count = 0, probability = 0, right = 0;
  };
  std::array<Bin, kCalibrationBins> bins;
  for (const Doubt& doubt : assessment.doubts) {
    Bin& bin = bins[std::min<int>(kCalibrationBins - 1, doubt.probability * kCalibrationBins)];
    ++bin.count;
    bin.probability += doubt.probability;
    bin.right += doubt.label == doubt.predicted ? 1 : 0;
  }
  for (const auto& [count, probability, right] : bins) {
    if (count > 0) assessment.calibration.push_back({probability / count, right / count});
    assessment.calibration_error += std::abs(probability - right) / assessment.tested;
  }
}

SignalScore ScoreSignal(std::string name, const std::vector<float>& values,
                        const std::vector<bool>& right) {
  SignalScore score{std::move(name)};
  if (HasBothSides(right)) score.auroc = Auroc(values, right);
  const std::vector<bool> ranked = ByScore(values, right);
  for (int percentile = 0; percentile < 100; percentile += kPercentileStep) {
    const auto count = std::max<std::ptrdiff_t>(1, ranked.size() * (100 - percentile) / 100);
    const double top = std::count(ranked.begin(), ranked.begin() + count, true);
    const double bottom = std::count(ranked.end() - count, ranked.end(), false);
    score.trustworthy.push_back({1.0 * percentile, top / count});
    score.suspicious.push_back({1.0 * percentile, bottom / count});
  }
  return score;
}

}  // namespace

std::vector<Doubt> ListDoubts(const TrainingSet& set, const RowList& rows,
                              const Matrix& probabilities) {
  const std::vector<int> predicted = BestClasses(probabilities);
  std::vector<Doubt> doubts;
  for (Eigen::Index i = 0; i < std::ssize(rows); ++i) {
    const int label = set.labels[rows[i]];
    doubts.push_back({static_cast<std::size_t>(rows[i]), label, predicted[i],
                      probabilities(i, label), probabilities(i, predicted[i])});
  }
  std::ranges::stable_sort(doubts, {}, &Doubt::label_probability);
  return doubts;
}

Assessment AssessHead(const TrainingSet& set, const RowList& rows, const Matrix& probabilities) {
  Assessment assessment{.tested = rows.size(), .doubts = ListDoubts(set, rows, probabilities)};
  assessment.confusion.assign(set.classes, std::vector<std::size_t>(set.classes));
  for (const Doubt& doubt : assessment.doubts) {
    ++assessment.confusion[doubt.label][doubt.predicted];
    assessment.accuracy += doubt.label == doubt.predicted ? 1 : 0;
  }
  const std::vector<int> labels = Gather(set.labels, rows);
  for (Eigen::Index i = 0; i < probabilities.rows(); ++i) {
    const auto as_likely = (probabilities.row(i).array() >= probabilities(i, labels[i])).count();
    assessment.top3 += as_likely <= 3 ? 1 : 0;
  }
  assessment.accuracy /= rows.size();
  assessment.top3 /= rows.size();

  double tested_classes = 0;
  for (int label = 0; label < set.classes; ++label) {
    const ClassScore& score = assessment.classes.emplace_back(
        ScoreClass(label, labels, probabilities, assessment.confusion));
    assessment.balanced_accuracy += score.recall;
    if (score.tested > 0) ++tested_classes;
  }
  assessment.balanced_accuracy /= tested_classes;
  AssessCalibration(assessment);
  return assessment;
}

std::vector<SignalScore> AssessSignals(const TrustModel& trust,
                                       std::span<const Judgement> judgements,
                                       const std::vector<bool>& right) {
  const auto score = [&](const char* name, const auto& signal) {
    std::vector<float> values;
    for (const Judgement& judgement : judgements) values.push_back(signal(judgement));
    return ScoreSignal(name, values, right);
  };
  // Less 1, trust keeps its precision at the top, where most predictions lie.
  return {score("trust", [&](const Judgement& j) { return trust.Trust(j) - 1; }),
          score("confidence", [](const Judgement& j) { return j.log_odds; }),
          score("trust score", [](const Judgement& j) { return j.contrast.TrustScore(); }),
          score("dropout spread", [](const Judgement& j) { return -j.spread; })};
}

}  // namespace akin
