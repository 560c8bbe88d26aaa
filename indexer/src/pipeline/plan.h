#pragma once

#include <map>
#include <optional>
#include <vector>

#include "pipeline/meter.h"
#include "pipeline/territory.h"
#include "retrieval/store/parts.h"
#include "scan/scan.h"

namespace akin {

// What it takes to bring the library up to date. No update has specimens or fields yet.
struct IndexPlan {
  std::vector<FileUpdate> to_embed;   // The hash is empty where it has not been needed so far.
  std::vector<FileUpdate> to_record;  // Moved, touched or back: the vectors stay.
  std::vector<FileId> to_mark_missing;
  std::map<RootId, RootId> moved_roots;  // From a root that is gone to where its files are now.
  IndexReport report;                    // All but what embedding will add to it.
};

// The records that a plan needs: of the territory, and of what may have moved into it.
std::vector<FileRecord> RecordsConcerned(const Library& library, const Territory& territory,
                                         const FolderScan& scan);

// Compares what was found with what is recorded, reading only files that may have moved or changed.
// Nothing if the run is stopped. Throws Error if a folder is offline.
std::optional<IndexPlan> MakePlan(const Territory& territory, const FolderScan& scan,
                                  std::vector<FileRecord> records,
                                  std::span<const WaitingFile> waiting, ProgressMeter& meter);

}  // namespace akin
