#pragma once

#include <memory>
#include <vector>

#include "classify/classifier.h"
#include "concepts/explain/prototypes.h"
#include "workspace/explaining.h"

namespace akin {

// The library's concepts that have prototypes, ready to explain with.
struct ConceptBank {
  std::vector<ConceptSummary> summaries;
  std::vector<Prototypes> prototypes;
  std::vector<std::vector<StoredExample>> examples;  // One for each row of the prototypes.
  std::vector<SpecimenId> taught;                    // The library's images among them, sorted.
  Matrix pool;                                       // Other images, for random sets.
  Revision version;

  ConceptScores Score(const Matrix& images, const ExplainOptions& options) const;
};

std::shared_ptr<const ConceptBank> LoadConceptBank(const Resolver& resolver);

// Enough of a class's examples to tell what is usual in it, in the collection's space.
Matrix ClassSample(const Collection& collection, const Classifier& classifier, int label);

// Throws UsageError.
void Validate(const ExplainOptions& options);

}  // namespace akin
