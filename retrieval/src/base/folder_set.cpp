#include "retrieval/base/folder_set.h"

#include <algorithm>

#include "retrieval/base/path_order.h"

namespace akin {

std::optional<std::string_view> TextWithin(std::string_view folder, std::string_view path) {
  if (folder.ends_with('/')) folder.remove_suffix(1);
  if (!path.starts_with(folder)) return std::nullopt;
  path.remove_prefix(folder.size());
  if (path.empty()) return path;
  return path.front() == '/' ? std::optional(path.substr(1)) : std::nullopt;
}

std::string JoinWithin(std::string_view folder, std::string_view within) {
  std::string path;
  path.reserve(folder.size() + 1 + within.size());
  path = folder;
  if (!folder.empty() && !within.empty() && !folder.ends_with('/')) path += '/';
  path += within;
  return path;
}

FolderSet::FolderSet(const std::vector<std::filesystem::path>& folders) {
  std::vector<std::string> texts(folders.size());
  std::ranges::transform(folders, texts.begin(), [](auto& path) { return path.generic_string(); });
  // In this order, all that a folder holds comes straight after it.
  std::ranges::sort(texts, PathPrecedes);
  for (std::string& text : texts) {
    if (!texts_.empty() && TextWithin(texts_.back(), text)) continue;
    folders_.emplace_back(text);
    texts_.push_back(std::move(text));
  }
}

const std::filesystem::path* FolderSet::HolderOf(std::string_view path) const {
  const auto after = std::upper_bound(texts_.begin(), texts_.end(), path, PathPrecedes);
  if (after == texts_.begin() || !TextWithin(after[-1], path)) return nullptr;
  return &folders_[after - 1 - texts_.begin()];
}

bool FolderSet::Overlaps(std::string_view folder) const {
  const auto next = std::lower_bound(texts_.begin(), texts_.end(), folder, PathPrecedes);
  return HolderOf(folder) != nullptr || (next != texts_.end() && TextWithin(folder, *next));
}

}  // namespace akin
