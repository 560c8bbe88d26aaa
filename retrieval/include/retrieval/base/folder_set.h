#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Paths are text here, with forward slashes: a std::filesystem::path allocates each of its parts,
// and these are asked about every file of a library.

namespace akin {

// `path` from `folder`: empty for the folder itself, none outside it.
std::optional<std::string_view> TextWithin(std::string_view folder, std::string_view path);

// The other way round.
std::string JoinWithin(std::string_view folder, std::string_view within);

// Folders of which none lies inside another. A single file can stand as one.
class FolderSet {
 public:
  // Leaves out those that lie inside another.
  explicit FolderSet(const std::vector<std::filesystem::path>& folders);

  // Sorted.
  const std::vector<std::filesystem::path>& folders() const { return folders_; }

  // The one that is `path`, or that holds it; null if there is none.
  const std::filesystem::path* HolderOf(std::string_view path) const;

  // Whether any is `folder`, holds it or lies inside it.
  bool Overlaps(std::string_view folder) const;

 private:
  std::vector<std::filesystem::path> folders_;
  std::vector<std::string> texts_;
};

}  // namespace akin
