#include "classify/classifier.h"

#include <algorithm>
#include <format>
#include <map>

#include "retrieval/base/error.h"
#include "retrieval/base/hash.h"
#include "retrieval/base/sample.h"

namespace akin {
namespace {

std::string SourceOf(const Collection& collection, const Matrix& stored) {
  const auto hash = [](std::span<const float> values) {
    return ContentHash({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
  };
  return hash(collection.space().Pack()) + hash(std::span(stored.data(), stored.size()));
}

Classifier Restore(const Resolver& resolver, ClassifierRecord record) {
  const Collection& collection = resolver.collection();
  if (std::ranges::all_of(record.specimens, [&](auto id) { return collection.HasVector(id); })) {
    const Matrix stored = StoredVectors(collection, record.specimens);
    if (SourceOf(collection, stored) == record.source)
      return {collection, std::move(record), stored};
  }
  LabelList labels;
  for (std::size_t i = 0; i < record.specimens.size(); ++i) {
    labels.emplace_back(record.specimens[i], record.summary.classes[record.labels[i]]);
  }
  const LabelledImages images(resolver.workspace(), collection, record.recipe, labels);
  ClassifierRecord derived = DeriveClassifier(collection, record.summary.name, record.recipe,
                                              images, Deal(images.set, record.recipe.fit));
  derived.summary.stamp = record.summary.stamp + derived.source;
  // While another model is still embedding the library, the labels it has not reached must last.
  if (images.specimens.size() == labels.size()) {
    WriteClassifier(resolver.workspace().library(), derived);
  }
  return {collection, std::move(derived), images.set.stored};
}

std::map<SpecimenId, std::string> NameWitnesses(const Library& library,
                                                std::span<const SpecimenId> examples,
                                                std::span<const Judgement> judgements) {
  std::map<SpecimenId, std::string> names;
  std::vector<SpecimenId> ids;
  for (const Judgement& judgement : judgements) {
    for (const auto& near : {judgement.contrast.own, judgement.contrast.other}) {
      if (near && names.try_emplace(examples[near->row]).second) ids.push_back(examples[near->row]);
    }
  }
  for (Specimen& specimen : library.Describe(ids)) names[specimen.id] = std::move(specimen.name);
  return names;
}

}  // namespace

ClassifierRecord DeriveClassifier(const Collection& collection, const std::string& name,
                                  const Recipe& recipe, const LabelledImages& images,
                                  const Split& split) {
  Trained trained = TrainHead(images.set, split, recipe.fit);
  return {{name, recipe.label, images.classes, split.SeenBy(split.size()).size(),
           trained.assessment.accuracy},
          recipe,
          images.specimens,
          images.set.labels,
          SourceOf(collection, images.set.stored),
          std::move(trained)};
}

Classifier::Classifier(const Collection& collection, ClassifierRecord record, const Matrix& stored)
    : ClassifierRecord(std::move(record)), neighbours(stored, labels, trained.trusted) {
  if (trained.landmarks.empty()) return;
  trained.head.landmarks = ProjectAll(collection.space(), Gather(stored, trained.landmarks));
}

std::vector<SpecimenId> Classifier::ExamplesOf(int label, std::size_t most) const {
  std::vector<SpecimenId> members;
  for (std::size_t i = 0; i < specimens.size(); ++i) {
    if (labels[i] == label) members.push_back(specimens[i]);
  }
  return Sample<SpecimenId>(members, most);
}

int Classifier::ClassNamed(const std::string& label) const {
  const auto found = std::ranges::find(summary.classes, label);
  if (found == summary.classes.end()) {
    throw Error(
        std::format("the classifier '{}' has no class '{}'; `akin classifier list` shows "
                    "its classes",
                    summary.name, label));
  }
  return static_cast<int>(found - summary.classes.begin());
}

std::vector<Prediction> Classifier::Predict(const Resolver& resolver,
                                            std::span<const Specimen> images,
                                            double accuracy) const {
  const Space& space = resolver.collection().space();
  Queries queries{Matrix(images.size(), space.dimension())};
  for (Eigen::Index i = 0; i < queries.stored.rows(); ++i) {
    queries.stored.row(i) = AsVector(resolver.WholeVector(images[i]));
    const auto self = std::ranges::equal_range(specimens, images[i].id);
    queries.selves.push_back(self.empty() ? std::nullopt
                                          : std::optional(self.begin() - specimens.begin()));
  }
  queries.rows = ProjectAll(space, queries.stored);

  const std::vector<Judgement> judgements =
      Judge(trained.head, neighbours, recipe.fit.trust, queries);
  const auto names = NameWitnesses(resolver.workspace().library(), specimens, judgements);
  const auto witness = [&](const std::optional<Neighbour>& near) -> std::optional<Witness> {
    if (!near) return std::nullopt;
    return Witness{specimens[near->row], names.at(specimens[near->row]),
                   summary.classes[labels[near->row]], near->distance};
  };
  const std::optional<double> threshold = trained.trust.Threshold(accuracy);
  std::vector<Prediction> predictions;
  for (const Judgement& judgement : judgements) {
    const Specimen& image = images[predictions.size()];
    const double trust = trained.trust.Trust(judgement);
    const bool familiar = trained.trust.Familiar(judgement);
    predictions.push_back({image.id, image.name, summary.classes[judgement.label],
                           summary.classes[judgement.runner_up], judgement.probability,
                           judgement.spread, judgement.contrast.TrustScore(), trust, familiar,
                           familiar && threshold && trust >= *threshold,
                           witness(judgement.contrast.own), witness(judgement.contrast.other)});
  }
  return predictions;
}

std::shared_ptr<const Classifier> LoadClassifier(const Resolver& resolver,
                                                 const std::string& name) {
  Workspace& workspace = resolver.workspace();
  const std::string text = ReadClassifierText(workspace.library(), name);
  // No revision counts documents, so the text's own checksum stands in.
  const Revision version{resolver.collection().revision(),
                         static_cast<std::int64_t>(Checksum(text))};
  return workspace.Remember("classifier " + name, version,
                            [&] { return Restore(resolver, ParseClassifier(text)); });
}

}  // namespace akin
