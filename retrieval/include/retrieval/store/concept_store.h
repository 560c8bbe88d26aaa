#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrieval/store/library.h"

namespace akin {

struct ConceptSummary {
  ConceptId id{};
  std::string name;
  std::string opposite;  // The name of the slider's other end, for a relative concept.
  std::size_t positives = 0;
  std::size_t negatives = 0;
};

// An example is a whole specimen of the library, whose vector it follows; or else a region or an
// outside image, which carries a picture and a vector of its own.
struct StoredExample {
  std::string image;  // Its name.
  std::optional<Rect> region;
  bool positive = true;
  std::optional<SpecimenId> specimen;
  std::string picture;        // A JPEG.
  std::vector<float> vector;  // Empty unless the active encoder made it.
};

// What one commit does to one concept, which is created if it is new.
struct ConceptUpdate {
  std::string name;
  std::optional<std::string> opposite;
  std::vector<StoredExample> examples;  // Each replaces any for the same image and region.
  std::vector<StoredExample> removed;   // Only image, region and specimen count.
};

// In the order in which they were made.
std::vector<ConceptSummary> ListConcepts(const Library& library);

// Names match in any letter case. Throws Error, listing the concepts, for an unknown one.
ConceptSummary GetConcept(const Library& library, std::string_view name);

std::vector<StoredExample> ReadExamples(const Library& library, ConceptId id);

void UpdateConcepts(Library& library, std::span<const ConceptUpdate> updates);
void RenameConcept(Library& library, std::string_view name, std::string_view new_name);
void RemoveConcept(Library& library, std::string_view name);

}  // namespace akin
