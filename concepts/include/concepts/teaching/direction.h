#pragma once

#include <vector>

#include "concepts/teaching/report.h"
#include "retrieval/search/ranking.h"

namespace akin {

// A concept's examples as rows in the collection's space, in the order in which they were given.
struct LabelledRows {
  Matrix rows;
  std::vector<bool> positive;

  LabelledRows Pick(const std::vector<Eigen::Index>& indices) const;
  std::size_t CountOf(bool side) const;
};

// Where one side has no examples, adds images drawn from the collection, other than `taken`.
void FillFromCollection(LabelledRows& examples, const Collection& collection,
                        const std::vector<SpecimenId>& taken);

// Ridge regression between the two sides; the spread is the examples' own. The direction is zero
// if a side is empty or they do not differ.
Axis Separate(const LabelledRows& examples);

// The same, with the collection's spread.
Axis FitConcept(const Collection& collection, const LabelledRows& examples);

// The first `taught` rows are the person's own; the rest were drawn from the collection.
ConceptQuality AssessConcept(const LabelledRows& examples, std::size_t taught);

}  // namespace akin
