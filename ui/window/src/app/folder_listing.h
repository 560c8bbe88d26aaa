#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace akin {

struct FolderEntry {
  std::filesystem::path path;
  std::string name;  // Fit to be shown.
  bool is_folder = false;
};

struct FolderListing {
  std::filesystem::path folder;
  std::vector<FolderEntry> entries;  // Folders first, in the order of a file manager; none hidden.
  std::vector<FolderEntry> places;   // The home folder, the drives and the like.
};

// Throws FileError for a folder that cannot be read. `favourites` join the places.
FolderListing ListFolder(const std::filesystem::path& folder,
                         const std::vector<std::filesystem::path>& favourites);

// What a person means by a path that they type in `folder`: it may be relative, or start with `~`.
std::filesystem::path TypedPath(const std::filesystem::path& folder, const std::string& typed);

}  // namespace akin
