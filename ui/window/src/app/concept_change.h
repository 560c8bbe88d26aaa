#pragma once

#include <functional>
#include <optional>
#include <string>

#include "retrieval/store/concept_store.h"

namespace akin {

// What leads from one state of a concept to another.
struct ConceptStep {
  ConceptUpdate update;
  bool removes = false;

  void Take(Library& library) const;
};

struct ConceptChange {
  ConceptStep back;
  ConceptStep forth;
};

// Runs `change`, and notes what it did to the concept, which need exist neither before nor after.
ConceptChange RecordChange(const Library& library, const std::string& name,
                           const std::function<void()>& change);

}  // namespace akin
