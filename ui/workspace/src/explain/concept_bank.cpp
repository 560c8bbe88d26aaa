#include "explain/concept_bank.h"

#include <algorithm>

#include "retrieval/base/error.h"
#include "retrieval/base/sample.h"
#include "teach/learning.h"

namespace akin {
namespace {

constexpr std::size_t kPoolSize = 1000;
constexpr std::size_t kClassSample = 200;

// Generated pictures and cut-out regions can all lie so far from the library that none of its
// images comes halfway to them. With nothing but the library against them, the concept is then
// present in the images that stand out towards it.
void BridgeGap(const Collection& collection, const ConceptExamples& examples, Axis& axis) {
  const bool foreign = std::ranges::all_of(examples.stored, [](const StoredExample& example) {
    return example.positive && (!example.specimen || example.region);
  });
  const auto sample = Sample<SpecimenId>(collection.specimens(), kPoolSize);
  if (!foreign || sample.empty()) return;
  const float mean = AsVector(collection.Scores(axis.direction, sample)).mean();
  axis.midpoint = std::min(axis.midpoint, mean + axis.spread);
}

ConceptBank ReadBank(const Resolver& resolver, const Revision& version) {
  const Collection& collection = resolver.collection();
  ConceptBank bank{.version = version};
  for (const ConceptSummary& summary : ListConcepts(resolver.workspace().library())) {
    if (summary.positives == 0) continue;
    ConceptExamples read = ReadConcept(resolver, summary);
    Axis axis = FitConcept(collection, read.labelled);
    BridgeGap(collection, read, axis);
    RowList rows;
    std::vector<StoredExample> positives;
    for (Eigen::Index i = 0; i < std::ssize(read.stored); ++i) {
      if (!read.stored[i].positive) continue;
      rows.push_back(i);
      if (read.stored[i].specimen) bank.taught.push_back(*read.stored[i].specimen);
      positives.push_back(std::move(read.stored[i]));
    }
    if (rows.empty()) continue;
    bank.summaries.push_back(summary);
    bank.prototypes.push_back({Gather(read.labelled.rows, rows), std::move(axis)});
    bank.examples.push_back(std::move(positives));
  }
  std::ranges::sort(bank.taught);
  const Selection others = collection.all().Where(
      [&](SpecimenId id) { return !std::ranges::binary_search(bank.taught, id); });
  bank.pool = collection.Vectors(
      Sample<SpecimenId>(others.size() > 1 ? others.ids() : collection.specimens(), kPoolSize));
  return bank;
}

}  // namespace

ConceptScores ConceptBank::Score(const Matrix& images, const ExplainOptions& options) const {
  return options.published && !prototypes.empty()
             ? ScoreByVotes(prototypes, images, pool, options.k, options.threshold)
             : ScoreAlone(prototypes, images);
}

std::shared_ptr<const ConceptBank> LoadConceptBank(const Resolver& resolver) {
  Workspace& workspace = resolver.workspace();
  const Revision version{.specimens = resolver.collection().revision(),
                         .concepts = workspace.library().revision().concepts};
  return workspace.Remember("concept bank", version, [&] { return ReadBank(resolver, version); });
}

Matrix ClassSample(const Collection& collection, const Classifier& classifier, int label) {
  return collection.Vectors(classifier.ExamplesOf(label, kClassSample));
}

void Validate(const ExplainOptions& options) {
  if (options.k < 1) throw UsageError("k must be 1 or more");
  if (options.threshold && !options.published) {
    throw UsageError("a threshold belongs to the published form; add --published");
  }
  if (options.threshold && !(*options.threshold >= 0 && *options.threshold < 1)) {
    throw UsageError("the threshold must be a share, from 0 to below 1");
  }
  if (!options.label.empty() && options.classifier.empty()) {
    throw UsageError("a class belongs to a classifier; add --classifier");
  }
}

}  // namespace akin
