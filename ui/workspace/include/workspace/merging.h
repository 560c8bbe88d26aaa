#pragma once

#include <filesystem>
#include <vector>

#include "retrieval/store/merge.h"
#include "workspace/workspace.h"

namespace akin {

struct MergeRequest {
  std::vector<std::filesystem::path> sources;  // Libraries, or folders of them.
  std::vector<std::filesystem::path> within;   // If there are any, only these folders' images.
};

// Adds libraries to the one in `target`, which is made if they are fit to merge and it is new, and
// fits its space again. Tiles and objects that then lack a vector are embedded, where their files
// and the model are at hand.
MergeReport Merge(const std::filesystem::path& target, const MergeRequest& request,
                  WorkspaceOptions options, const MergeProgress& on_progress);

}  // namespace akin
