#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "retrieval/base/folder_set.h"
#include "retrieval/store/library_writer.h"

namespace akin {

// The folders of one run, and the library's roots, which hold them. A file that is named by itself
// stands as a folder would, and its path from there is empty.
class Territory {
 public:
  // Adds the roots that are needed. With no `folders`, takes every root. Throws Error, before it
  // adds any, for a folder that is not there.
  Territory(LibraryWriter& writer, std::span<const std::filesystem::path> folders);

  // Canonical, and none inside another.
  const std::vector<std::filesystem::path>& folders() const { return folders_.folders(); }
  const std::vector<Root>& roots() const { return roots_; }

  const Root& RootOf(RootId id) const;
  std::string PathOf(const FileLocation& location) const;

  // `path` lies in one of the folders.
  FileLocation Locate(const std::string& path) const;

  // The folder of this run that holds `path`, if any.
  const std::filesystem::path* FolderOf(const std::string& path) const {
    return folders_.HolderOf(path);
  }

 private:
  std::size_t PlaceOf(RootId id) const;

  FolderSet folders_;
  std::vector<RootId> root_of_folder_;
  std::vector<Root> roots_;  // By id.
  std::vector<std::string> root_texts_;
};

[[noreturn]] void ThrowOffline(const std::filesystem::path& folder);

}  // namespace akin
