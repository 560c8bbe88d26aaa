#pragma once

#include <string>
#include <vector>

#include "concepts/teaching/direction.h"
#include "retrieval/store/concept_store.h"
#include "search/resolver.h"

namespace akin {

// A concept's examples in the collection's present space.
struct ConceptExamples {
  std::vector<StoredExample> stored;  // Those that have a vector; the first rows of `labelled`.
  LabelledRows labelled;
  std::vector<SpecimenId> specimens;  // The library's own images among them.
};

// Throws Error for a concept that is unknown or has no usable examples.
ConceptExamples ReadConcept(const Resolver& resolver, const ConceptSummary& summary);
Axis LearnAxis(const Resolver& resolver, const std::string& name);

// An image or a region as a JPEG that is fine enough for any model to embed.
std::string ExamplePicture(const Library& library, const std::string& image,
                           const std::optional<Rect>& region);

// Gives a vector to each example that has a picture but no vector.
void EmbedPictures(Workspace& workspace, std::vector<StoredExample>& examples);

}  // namespace akin
