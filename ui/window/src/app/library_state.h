#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/grid_selection.h"
#include "app/session.h"
#include "app/summaries.h"
#include "jobs/derived.h"
#include "workspace/completing.h"
#include "workspace/mapping.h"

namespace akin {

struct AnnotationState;
struct OverlayState;
struct SlidesState;
struct TriageState;

inline constexpr std::size_t kResultsPerPage = 200;

// Something that was done, and the two ways across it.
struct Undoable {
  std::string what;
  std::function<void()> undo;
  std::function<void()> redo;
};

struct IndexingStatus {
  std::string words;               // "Indexing 1,204 of 9,000 · 5 min left".
  std::optional<double> fraction;  // Unset while the amount of work is unknown.
  std::string more;                // For whoever points at it.
  bool paused = false;
};

struct ViewerState {
  std::vector<Result> pinned;   // Shown side by side,
  bool follows_cursor = false;  // and after them the image at the grid's cursor.
  bool drawing = false;         // Whether a drag draws a region, or pans.
  int opening = 0;              // Counts them, so that each starts unzoomed.

  bool open() const { return follows_cursor || !pinned.empty(); }
};

struct WorkbenchState {
  std::vector<Result> queue;     // The first is being asked about.
  std::set<std::string> passed;  // Answered or skipped.
  std::size_t skipped = 0;
  Derived<ConceptReport> report;
  std::shared_ptr<const void> queued_from;
};

struct MapState {
  std::shared_ptr<const CollectionMap> layout;  // Null until the first arrives.
  std::shared_ptr<const SpecimenNames> names;   // Of its images.
  Derived<std::vector<float>> ramp;             // See RankImages; empty for a palette.
  Derived<std::vector<SpecimenId>> trace;
  std::optional<std::int64_t> revision;  // Of the specimens that are laid out, or being so.
};

// All that the panels know about the open library.
struct LibraryState {
  std::filesystem::path folder;
  Revision revision;
  WorkSession session;

  Query query;  // The history's current one, or ahead of it while a slider is held.
  std::size_t result_count = kResultsPerPage;
  Lassoed lasso;
  bool liked_only = false;
  std::map<std::string, std::string> renamed_concepts;      // For steps from before.
  std::map<std::string, std::optional<Rect>> marked_parts;  // As outlined when each was marked.
  bool brush = false;                                       // Whether regions are brushed or boxed.

  std::shared_ptr<const Listing> listing = std::make_shared<const Listing>();
  GridSelection selection;
  std::optional<SpecimenId> pointed;
  int jumps = 0;  // Rises when the grid is to scroll to `session.top`,
  int moves = 0;  // and when it is to bring the cursor into view.

  Derived<Listing> next_listing;
  Derived<Catalog> catalog;
  int catalog_changes = 0;  // Those that no revision counts.
  Derived<FieldTally> tally;
  Derived<ImageDetails> details;
  Derived<SecondThoughts> thoughts;
  Derived<std::vector<ConceptReport>> concept_reports;
  std::optional<std::string> typed_filter;  // While the filter box is in use.
  Derived<FilterOffers> offers;
  Derived<bool> session_saved;

  ViewerState viewer;
  std::shared_ptr<OverlayState> overlay;  // See OverlayOf.
  WorkbenchState workbench;
  MapState map;
  std::shared_ptr<TriageState> triage;           // See TriageOf.
  std::shared_ptr<AnnotationState> annotations;  // See AnnotationsOf.
  std::shared_ptr<SlidesState> slides;           // Set at the first refresh.
  std::optional<IndexingStatus> indexing;
  std::int64_t settled_specimens = 0;  // `revision.specimens` as of the last time without indexing.

  std::vector<Undoable> done;
  std::vector<Undoable> undone;
  std::optional<std::pair<std::string, std::string>> last_label;  // Field and value.

  const History& history() const { return *session.history; }
  // The field under the tiles; `path` for their names.
  std::string ShownField() const;
  // The listed image under the pointer, or else at the cursor.
  std::optional<SpecimenId> FocusedSpecimen() const;
  // The image that the details are about: that one, or else the query's.
  std::string FocusedImage() const;
  std::vector<Result> ViewedImages() const;
  // The part that a mark in a region search means, where that is still known.
  std::optional<Rect> PartOf(const Mark& mark) const;
};

}  // namespace akin
