#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "retrieval/base/folder_set.h"
#include "retrieval/store/library.h"

namespace akin {

struct FoundFile {
  std::string path;  // Absolute, with forward slashes; links on the way are not resolved.
  std::int64_t size = 0;
  std::int64_t modified = 0;  // Nanoseconds since 1970.
};

FoundFile LookAt(const std::filesystem::path& file, std::error_code& error);

struct FolderScan {
  std::vector<FoundFile> files;  // Those that claim to be images, in the order of their paths.
  std::vector<SkippedFile> skipped;
  std::vector<std::filesystem::path> unseen;  // Nothing is known of what lies at or under these.
};

// Walks `folders`, which are canonical and apart, and may be single files. A link to a folder is
// followed unless it leads into or above one of `roots`, whose images have names already. `proceed`
// is given the number of files so far, and ends the walk by returning false. Files that `wanted`
// turns down are never looked at.
using FileChoice = std::function<bool(const std::filesystem::path&)>;
FolderScan ScanFolders(std::span<const std::filesystem::path> folders, std::span<const Root> roots,
                       const std::function<bool(std::size_t)>& proceed,
                       const FileChoice& wanted = {});

FolderSet FoldersOf(std::span<const Root> roots);

// False for a folder that is gone, cannot be listed or shows nothing, as a mount point does while
// its drive is away. A file is online if its folder is.
bool IsOnline(const std::filesystem::path& folder);

}  // namespace akin
