#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "app/listing.h"
#include "workspace/history.h"

namespace akin {

enum class Stage { kGrid, kMap, kWorkbench, kTriage };

// Where the work on a library stands. It is kept in the library as it changes, so that the window
// reopens there however it ended.
struct WorkSession {
  std::shared_ptr<const History> history = std::make_shared<const History>();
  Stage stage = Stage::kGrid;
  Sorting sorting;
  std::size_t top = 0;         // The position of the first tile in view.
  std::string shown_field;     // Under the tiles, in the counts and on the map. Empty: our choice.
  std::string map_concept;     // Colours the map instead.
  std::string taught_concept;  // On the workbench.
  std::vector<std::filesystem::path> unfinished;  // Folders whose indexing has not ended.
  bool operator==(const WorkSession&) const = default;

  // Whether the grid is in view.
  bool browsing() const { return stage == Stage::kGrid || stage == Stage::kMap; }
};

// A new session, where there is none or it cannot be understood.
WorkSession ReadSession(const Library& library);
void WriteSession(Library& library, const WorkSession& session);

}  // namespace akin
