#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "retrieval/store/concept_store.h"

namespace akin {

// Concepts as they travel between libraries. Each example carries its picture, from which any model
// can make a vector, and the vector that `encoder` made.
struct ConceptSet {
  std::string encoder;  // Equal for encoders whose vectors compare.
  std::vector<ConceptUpdate> concepts;
};

std::string PackConceptSet(ConceptSet set);

// Throws Error, with the cause, for bytes that PackConceptSet did not write.
ConceptSet UnpackConceptSet(std::string_view bytes);

}  // namespace akin
