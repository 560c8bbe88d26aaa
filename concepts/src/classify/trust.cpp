#include "concepts/classify/trust.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "concepts/scores.h"
#include "retrieval/base/parallel.h"

namespace akin {
namespace {

using Signals = std::array<double, 3>;

constexpr auto kSignalNames = std::to_array({"confidence", "trust score", "dropout spread"});

// In standard deviations of each signal. The first serves where too few are wrong to choose by.
constexpr auto kMixtures = std::to_array<Signals>(
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {2, 0, 1}, {2, 1, 1}});
constexpr std::ptrdiff_t kFewestToChooseBy = 5;

// An image is unfamiliar this far beyond the distance that nearly all held-out ones stay within.
constexpr double kFamiliarShare = 0.99;
constexpr float kFamiliarSlack = 1.1F;
constexpr double kUnfamiliarDecay = 4;

// Standard errors between the held-out accuracy and the one that is promised.
constexpr double kMargin = 1;

constexpr std::size_t kBlock = 256;

Signals SignalsOf(const Judgement& judgement) {
  // A copy of an example has an endless score.
  constexpr double kMostScore = 8;
  return {judgement.log_odds,
          std::log(std::clamp(judgement.contrast.TrustScore(), 1 / kMostScore, kMostScore)),
          -judgement.spread};
}

double Mix(const Signals& weights, const Signals& signals) {
  return std::inner_product(weights.begin(), weights.end(), signals.begin(), 0.0);
}

std::vector<float> MixAll(const Signals& weights, std::span<const Judgement> judgements) {
  std::vector<float> mixed;
  for (const Judgement& judgement : judgements) mixed.push_back(Mix(weights, SignalsOf(judgement)));
  return mixed;
}

double Logistic(double x) { return 1 / (1 + std::exp(-x)); }

Signals BestMixture(std::span<const Judgement> held_out, const std::vector<bool>& right) {
  constexpr float kLeastDeviation = 1e-3F;
  Signals deviations{};
  for (std::size_t i = 0; i < deviations.size(); ++i) {
    const std::vector<float> values = MixAll(kMixtures[i], held_out);
    const auto centred = AsVector(values).array() - AsVector(values).mean();
    deviations[i] = std::max(kLeastDeviation, std::sqrt(centred.square().mean()));
  }
  const bool can_choose = std::min(std::ranges::count(right, true),
                                   std::ranges::count(right, false)) >= kFewestToChooseBy;
  Signals best{};
  double best_auroc = -1;
  for (Signals weights : kMixtures) {
    std::ranges::transform(weights, deviations, weights.begin(), std::divides());
    if (!can_choose) return weights;
    const double auroc = Auroc(MixAll(weights, held_out), right);
    if (auroc > best_auroc) std::tie(best, best_auroc) = std::pair(weights, auroc);
  }
  return best;
}

// Platt's scaling, with his softened targets, by Newton's steps of bounded length. The slope stays
// positive, so the order of the scores is kept.
std::pair<double, double> Calibrate(const std::vector<float>& scores,
                                    const std::vector<bool>& right) {
  constexpr int kSteps = 40;
  constexpr double kLeastSlope = 0.05;
  constexpr double kLongestStep = 0.5;
  const double mean = AsVector(scores).mean();
  const double rights = std::ranges::count(right, true);
  const std::array targets{1 / (right.size() - rights + 2), (rights + 1) / (rights + 2)};
  double slope = kLeastSlope;
  double offset = 0;
  for (int step = 0; step < kSteps; ++step) {
    // The gradient, and the curvature with a little added so that it can be inverted.
    double by_slope = 0, by_offset = 0, slopes = 1e-3, both = 0, offsets = 1e-3;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const double x = scores[i] - mean;
      const double p = Logistic(slope * x + offset);
      by_slope += (p - targets[right[i]]) * x;
      by_offset += p - targets[right[i]];
      slopes += p * (1 - p) * x * x;
      both += p * (1 - p) * x;
      offsets += p * (1 - p);
    }
    const double wanted =
        (both * by_offset - offsets * by_slope) / (slopes * offsets - both * both);
    const double change =
        std::clamp(wanted, std::max(-kLongestStep, kLeastSlope - slope), kLongestStep);
    slope += change;
    offset -=
        std::clamp((by_offset + both * change) / offsets, -2 * kLongestStep, 2 * kLongestStep);
  }
  return {slope, offset - slope * mean};
}

// Wilson's bound.
double LeastAccuracy(const OperatingPoint& point) {
  const double n = point.count;
  const double seen = 1 - point.wrong / n;
  const double z2 = kMargin * kMargin;
  return (seen + z2 / (2 * n) - kMargin * std::sqrt(seen * (1 - seen) / n + z2 / (4 * n * n))) /
         (1 + z2 / n);
}

void Weigh(const Eigen::Ref<const Vector>& logits, Judgement& judgement) {
  Vector others = logits;
  others[judgement.label] = -INFINITY;
  const float second = others.maxCoeff(&judgement.runner_up);
  double rest = 0;
  for (const float logit : others) rest += std::exp(logit - second);
  judgement.log_odds = logits[judgement.label] - second - std::log(rest);
  judgement.probability = Logistic(judgement.log_odds);
}

}  // namespace

std::vector<Judgement> Judge(const Head& head, const ClassNeighbours& neighbours,
                             const TrustOptions& options, const Queries& queries) {
  std::vector<Judgement> judgements(queries.rows.rows());
  ForEachBlock(judgements.size(), kBlock, [&](std::size_t first, std::size_t count) {
    const Matrix rows = queries.rows.middleRows(first, count);
    const Matrix logits = head.Scores(rows) * head.sharpness;
    const std::vector<int> labels = BestClasses(logits);
    const Vector spreads = head.Spread(rows, labels);
    const std::span selves(queries.selves);
    const std::vector<Contrast> contrasts =
        neighbours.Find(queries.stored.middleRows(first, count), labels, options.neighbour,
                        selves.empty() ? selves : selves.subspan(first, count));
    for (std::size_t i = 0; i < count; ++i) {
      judgements[first + i] = {.label = labels[i], .spread = spreads[i], .contrast = contrasts[i]};
      Weigh(logits.row(i), judgements[first + i]);
    }
  });
  return judgements;
}

TrustModel TrustModel::Fit(std::span<const Judgement> held_out, const std::vector<bool>& right) {
  TrustModel model{BestMixture(held_out, right)};
  const auto [slope, offset] = Calibrate(MixAll(model.weights, held_out), right);
  for (double& weight : model.weights) weight *= slope;
  model.offset = offset;

  std::vector<float> distances;
  for (const Judgement& judgement : held_out) distances.push_back(judgement.contrast.Nearest());
  std::ranges::sort(distances);
  model.familiar_within =
      kFamiliarSlack * distances[static_cast<std::size_t>(kFamiliarShare * distances.size())];

  std::vector<std::pair<double, bool>> outcomes;
  for (std::size_t i = 0; i < held_out.size(); ++i) {
    if (model.Familiar(held_out[i])) outcomes.emplace_back(model.Trust(held_out[i]), right[i]);
  }
  std::ranges::sort(outcomes, std::greater());
  OperatingPoint point;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    point = {outcomes[i].first, i + 1, point.wrong + (outcomes[i].second ? 0 : 1)};
    const bool last = i + 1 == outcomes.size();
    if (!last && outcomes[i + 1].first == point.trust) continue;
    // Of the points with as many errors, only the one that accepts the most is of use.
    if (!model.points.empty() && model.points.back().wrong == point.wrong) model.points.pop_back();
    model.points.push_back(point);
  }
  return model;
}

double TrustModel::Trust(const Judgement& judgement) const {
  const double trust = Logistic(Mix(weights, SignalsOf(judgement)) + offset);
  if (Familiar(judgement)) return trust;
  return trust * std::pow(familiar_within / judgement.contrast.Nearest(), kUnfamiliarDecay);
}

bool TrustModel::Familiar(const Judgement& judgement) const {
  return judgement.contrast.Nearest() <= familiar_within;
}

std::optional<double> TrustModel::Threshold(double accuracy) const {
  std::optional<double> threshold;
  for (const OperatingPoint& point : points) {
    if (LeastAccuracy(point) >= accuracy) threshold = point.trust;
  }
  return threshold;
}

std::string TrustModel::Describe() const {
  std::string text;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] != 0) text.append(text.empty() ? "" : " + ").append(kSignalNames[i]);
  }
  return text;
}

}  // namespace akin
