#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "retrieval/base/geometry.h"

namespace akin {

struct ClassScore {
  std::size_t tested = 0;
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  std::optional<double> auroc;  // Against the rest; unset where either side is empty.
  std::vector<Point> roc;
};

// How well one signal tells right predictions from wrong. The curves run over its percentiles.
struct SignalScore {
  std::string name;
  std::optional<double> auroc;     // Unset where all are right, or all wrong.
  std::vector<Point> trustworthy;  // The share right above each percentile.
  std::vector<Point> suspicious;   // The share wrong in as much of the bottom end.
};

// An image's held-out prediction beside its label.
struct Doubt {
  std::size_t row = 0;
  int label = 0;
  int predicted = 0;
  float label_probability = 0;
  float probability = 0;
};

// On images that the head did not learn from.
struct Assessment {
  std::size_t tested = 0;
  double accuracy = 0;
  double top3 = 0;
  double balanced_accuracy = 0;
  double calibration_error = 0;
  std::vector<ClassScore> classes;
  std::vector<std::vector<std::size_t>> confusion;  // By label, then by prediction.
  std::vector<Point> calibration;                   // Accuracy against probability.
  std::vector<SignalScore> signals;                 // `trust` first.
  std::vector<Doubt> doubts;                        // The least likely label first.
  std::vector<Point> learning;                      // Accuracy against labels learned from.
};

}  // namespace akin
