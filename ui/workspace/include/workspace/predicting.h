#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "workspace/workspace.h"

namespace akin {

// A labelled image near the one in question.
struct Witness {
  SpecimenId specimen{};
  std::string name;
  std::string label;
  float distance = 0;
};

struct Prediction {
  SpecimenId specimen{};  // 0 for an image outside the library.
  std::string name;
  std::string label;
  std::string runner_up;
  float probability = 0;
  float spread = 0;        // Of the probability, under MC-dropout.
  double trust_score = 0;  // Jiang's: the distance to `other` over the distance to `own`.
  double trust = 0;        // The chance that the label is right.
  bool familiar = true;    // False for an image unlike all that were learned from.
  bool accepted = false;
  std::optional<Witness> own;
  std::optional<Witness> other;
};

inline constexpr double kUsualAccuracy = 0.95;

struct PredictOptions {
  std::vector<std::string> images;  // None: each one in the library that lacks the field,
  std::string where;                // and passes this filter.
  double accuracy = kUsualAccuracy;
};

// Hands over the predictions in order, some thousands at a time. Returns false if held-out
// predictions do not show that any can be accepted at this accuracy. Changes no field.
bool Predict(Workspace& workspace, const std::string& classifier, const PredictOptions& options,
             const std::function<void(std::span<const Prediction>)>& take);

// Keeps predictions in three fields of their own, such as `NAME_prediction`.
void SavePredictions(Workspace& workspace, const std::string& classifier,
                     std::span<const Prediction> predictions);

struct ReviewQueue {
  std::size_t unlabelled = 0;
  std::size_t looked_at = 0;      // A sample of them, in a large library.
  std::size_t referred = 0;       // Of those.
  std::vector<Prediction> first;  // The least trusted.
};

ReviewQueue QueueForReview(Workspace& workspace, const std::string& classifier, double accuracy,
                           std::size_t count);

struct PlottedWitness {
  Witness witness;
  std::array<float, 3> place{};
};

// The image lies at the origin and its two witnesses in the plane z = 0, so the three distances
// between them are true. The other examples are projected.
struct TrustView {
  Prediction prediction;
  std::vector<PlottedWitness> points;  // Of the two witnesses' classes; the nearest first.
};

TrustView ViewTrust(Workspace& workspace, const std::string& classifier, const std::string& image,
                    double accuracy = kUsualAccuracy);
void WriteTrustPage(Workspace& workspace, const TrustView& view, const std::filesystem::path& file);

}  // namespace akin
