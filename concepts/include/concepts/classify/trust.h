#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "concepts/classify/head.h"
#include "concepts/classify/neighbours.h"

namespace akin {

// A predicted class, with all that bears on whether to believe it.
struct Judgement {
  int label = 0;
  int runner_up = 0;
  float probability = 0;
  float log_odds = 0;  // Still tells predictions apart where the probability rounds to 1.
  float spread = 0;
  Contrast contrast;
};

struct Queries {
  Matrix stored;
  Matrix rows;
  std::vector<std::optional<Eigen::Index>> selves;  // See ClassNeighbours::Find.
};

std::vector<Judgement> Judge(const Head& head, const ClassNeighbours& neighbours,
                             const TrustOptions& options, const Queries& queries);

// Trusting this much or more, `count` held-out predictions were accepted and `wrong` were wrong.
struct OperatingPoint {
  double trust = 0;
  std::size_t count = 0;
  std::size_t wrong = 0;
};

// The chance that a prediction is right, as learned from held-out ones.
struct TrustModel {
  std::array<double, 3> weights{};  // Of confidence, Jiang's score and steadiness under dropout.
  double offset = 0;
  float familiar_within = 0;           // Of the nearest example.
  std::vector<OperatingPoint> points;  // The strictest first.

  static TrustModel Fit(std::span<const Judgement> held_out, const std::vector<bool>& right);

  double Trust(const Judgement& judgement) const;
  bool Familiar(const Judgement& judgement) const;

  // The least trust at which the accepted stay this accurate, with a margin for the sample's size.
  std::optional<double> Threshold(double accuracy) const;

  // "confidence and trust score".
  std::string Describe() const;
};

}  // namespace akin
