#include "workspace/predicting.h"

#include <algorithm>
#include <format>

#include "classify/classifier.h"
#include "retrieval/base/error.h"
#include "retrieval/base/sample.h"
#include "retrieval/base/text.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

constexpr std::size_t kAtOnce = 8192;
constexpr std::size_t kMostLookedAt = 10'000;

void ValidateAccuracy(double accuracy) {
  if (!(accuracy >= 0 && accuracy <= 1)) {
    throw UsageError("the accuracy must be from 0 to 1, such as 0.95");
  }
}

// Indexing may have committed since the resolver's state was taken.
std::vector<SpecimenId> Awaiting(const Resolver& resolver, const Classifier& classifier,
                                 const std::string& where) {
  auto ids = Unlabelled(resolver.workspace(), classifier.recipe.label, where);
  std::erase_if(ids, [&](SpecimenId id) { return !resolver.collection().Holds(id); });
  return ids;
}

}  // namespace

bool Predict(Workspace& workspace, const std::string& name, const PredictOptions& options,
             const std::function<void(std::span<const Prediction>)>& take) {
  ValidateAccuracy(options.accuracy);
  if (!options.images.empty() && !options.where.empty()) {
    throw UsageError("give either images or a filter, not both");
  }
  const Resolver resolver(workspace);
  const auto classifier = LoadClassifier(resolver, name);
  if (options.images.empty()) {
    const std::vector<SpecimenId> ids = Awaiting(resolver, *classifier, options.where);
    for (std::size_t first = 0; first < ids.size(); first += kAtOnce) {
      const auto some = std::span(ids).subspan(first, std::min(kAtOnce, ids.size() - first));
      take(classifier->Predict(resolver, workspace.library().Describe(some), options.accuracy));
    }
  } else {
    std::vector<Specimen> images;
    images.reserve(options.images.size());
    for (const std::string& image : options.images) {
      images.push_back(Locate(&workspace.library(), image));
    }
    take(classifier->Predict(resolver, images, options.accuracy));
  }
  return classifier->trained.trust.Threshold(options.accuracy).has_value();
}

void SavePredictions(Workspace& workspace, const std::string& name,
                     std::span<const Prediction> predictions) {
  const ClassifierSummary summary = GetClassifier(workspace, name);
  const std::string source = "classifier " + FoldCase(summary.name);
  std::array changes{FieldChange{summary.name + "_prediction"},
                     FieldChange{summary.name + "_trust"}, FieldChange{summary.name + "_decision"}};
  for (const Prediction& prediction : predictions) {
    if (prediction.specimen == SpecimenId{}) continue;
    changes[0].values.emplace_back(prediction.specimen, prediction.label);
    changes[1].values.emplace_back(prediction.specimen, std::format("{:.4f}", prediction.trust));
    changes[2].values.emplace_back(prediction.specimen, prediction.accepted ? "accept" : "refer");
    // A value that came from anywhere else is a person's, and stays.
    for (const FieldValue& held : ReadFields(workspace.library(), prediction.specimen)) {
      for (FieldChange& change : changes) {
        if (held.source != source && FoldCase(held.field) == FoldCase(change.field)) {
          change.values.pop_back();
        }
      }
    }
  }
  for (const FieldChange& change : changes) {
    if (FoldCase(change.field) == FoldCase(Trim(summary.field))) {
      throw Error(
          std::format("'{}' holds the labels, so predictions cannot be saved there; give "
                      "the classifier another name",
                      summary.field));
    }
  }
  ApplyEdit(workspace.library(), source, changes, kWindowSource);
}

ReviewQueue QueueForReview(Workspace& workspace, const std::string& name, double accuracy,
                           std::size_t count) {
  ValidateAccuracy(accuracy);
  const Resolver resolver(workspace);
  const auto classifier = LoadClassifier(resolver, name);
  const std::vector<SpecimenId> ids = Awaiting(resolver, *classifier, "");
  const auto sample = workspace.library().Describe(Sample<SpecimenId>(ids, kMostLookedAt));
  ReviewQueue queue{ids.size(), sample.size()};
  queue.first = classifier->Predict(resolver, sample, accuracy);
  std::erase_if(queue.first, [](const Prediction& prediction) { return prediction.accepted; });
  queue.referred = queue.first.size();
  std::ranges::stable_sort(queue.first, {}, &Prediction::trust);
  queue.first.resize(std::min(count, queue.referred));
  return queue;
}

}  // namespace akin
