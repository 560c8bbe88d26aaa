#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "concepts/teaching/report.h"
#include "retrieval/search/query.h"
#include "retrieval/store/concept_store.h"
#include "workspace/workspace.h"

// Listing, renaming and removing concepts need only the store: see retrieval/store/concept_store.h.

namespace akin {

struct Example {
  std::string image;  // An image's name, in the library or not; or a folder, for all its images.
  std::optional<Rect> region;
};

struct Lesson {
  std::string name;                     // A new concept, or one to extend.
  std::optional<std::string> opposite;  // Names what the negatives are, for a relative concept.
  std::vector<Example> positive;
  std::vector<Example> negative;  // With none at all, the collection itself stands in.
  std::string positive_where;     // Filters that choose further examples by their fields.
  std::string negative_where;
  std::vector<Example> forget;
};

// Commits whole or not at all. An example that is given again takes its new side. Returns the files
// inside folders that could not be read.
std::vector<SkippedFile> Teach(Workspace& workspace, const Lesson& lesson);

struct ConceptReport {
  ConceptSummary summary;
  ConceptQuality quality;
  std::vector<StoredExample> examples;  // In the order of `quality.held_out`.
  std::vector<Result> label_next;       // The images whose label would teach the most.
  std::vector<Result> most;             // The library's images at the slider's two ends.
  std::vector<Result> least;
  std::vector<Result>
      unconfirmed;  // Examples that came from words, until a person has judged them.
};

// `count` bounds each of the three lists of images, which are chosen among those that pass `where`.
ConceptReport ReportConcept(Workspace& workspace, const std::string& name, std::size_t count = 8,
                            const std::string& where = "");

// Less of a report, and sooner: the summary, the quality and one image at each end.
ConceptReport GlanceAtConcept(Workspace& workspace, const std::string& name);

// One file that carries the concepts (all, for no names) with their examples' pictures.
void ExportConcepts(Workspace& workspace, std::span<const std::string> names,
                    const std::filesystem::path& file);

// Returns the names that the concepts have here: one that is taken gains a number.
std::vector<std::string> ImportConcepts(Workspace& workspace, const std::filesystem::path& file);

}  // namespace akin
