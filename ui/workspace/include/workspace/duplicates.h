#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "workspace/hiding.h"

namespace akin {

struct DuplicateOptions {
  std::string where;
  Workspace* against = nullptr;  // Then only the groups that lie in both libraries count.
  bool with_hidden = false;      // In place of the filter: every image, hidden or not.
  std::function<void(std::size_t done, std::size_t total)> on_progress;  // Called on any thread.
  std::stop_token stop;
};

struct Duplicate {
  SpecimenId specimen{};
  std::string name;
  Size size;  // Empty for an imported vector.
  std::int64_t bytes = 0;
};

struct DuplicateGroup {
  // The best to keep first: the most labels, then the most pixels, then the largest file.
  std::vector<Duplicate> images;
  std::vector<Duplicate> against;  // Those of the other library.
  bool exact = false;              // Their files, or imported vectors, are equal to the last bit.
};

// Stored thumbnails are compared, so no model and no original
// is needed; imported vectors are compared as they are.
std::vector<DuplicateGroup> FindDuplicates(Workspace& workspace,
                                           const DuplicateOptions& options = {});

// What hiding would hide: all but each group's first image; or all, if another library has them.
std::vector<HiddenCopy> ExtrasOf(std::span<const DuplicateGroup> groups);

void WriteDuplicatesPage(Workspace& workspace, Workspace* against,
                         std::span<const DuplicateGroup> groups, const std::filesystem::path& file);

}  // namespace akin
