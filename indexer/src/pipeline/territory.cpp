#include "pipeline/territory.h"

#include <algorithm>
#include <set>

#include "retrieval/base/error.h"
#include "retrieval/base/files.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// A root that is gone, after its files were all found elsewhere, is no longer a concern.
std::vector<fs::path> RootsInUse(const LibraryWriter& writer) {
  std::set<RootId> in_use;
  for (const FileRecord& file : writer.Files()) {
    if (!file.missing) in_use.insert(file.location.root);
  }
  std::vector<fs::path> folders;
  for (const Root& root : writer.library().Roots()) {
    std::error_code gone;
    if (in_use.contains(root.id) || fs::exists(root.path, gone)) folders.push_back(root.path);
  }
  if (folders.empty()) throw UsageError("the library has no folders yet; name one to index");
  return folders;
}

// A root keeps its name even if a link has since taken its place.
fs::path Resolve(const fs::path& folder, const std::vector<Root>& roots) {
  std::error_code error;
  const fs::path typed = (fs::absolute(folder, error) / "").lexically_normal().parent_path();
  const auto holds = [&](const Root& root) { return !!PathWithin(root.path, typed); };
  const fs::path real = fs::canonical(folder, error);
  if (!error && !fs::is_directory(real)) {
    throw FileError(folder, "is a file; name the folder that holds it");
  }
  if (!error) std::ignore = fs::directory_iterator(real, error);
  if (error && error != std::errc::permission_denied && std::ranges::any_of(roots, holds)) {
    ThrowOffline(folder);
  }
  if (error) throw FileError(folder, "cannot be read: " + error.message() + "; check the name");
  return std::ranges::count(roots, typed, &Root::path) > 0 ? typed : real;
}

}  // namespace

Territory::Territory(LibraryWriter& writer, std::span<const fs::path> folders) {
  const std::vector<Root> known = writer.library().Roots();
  std::set<fs::path> sorted;
  for (const fs::path& folder :
       folders.empty() ? RootsInUse(writer) : std::vector(folders.begin(), folders.end())) {
    sorted.insert(Resolve(folder, known));
  }
  for (const fs::path& folder : sorted) {
    if (folders_.empty() || !PathWithin(folders_.back(), folder)) folders_.push_back(folder);
  }
  for (const fs::path& folder : folders_) writer.AddRoot(folder);
  roots_ = writer.library().Roots();
}

const Root& Territory::RootOf(RootId id) const { return *std::ranges::find(roots_, id, &Root::id); }

std::string Territory::PathOf(const FileLocation& location) const {
  return (RootOf(location.root).path / location.path).generic_string();
}

FileLocation Territory::Locate(const std::string& path) const {
  for (const Root& root : roots_) {
    if (auto within = PathWithin(root.path, path)) return {root.id, std::move(*within)};
  }
  throw FileError(path, "lies in none of the library's folders");
}

const fs::path* Territory::FolderOf(const std::string& path) const {
  const auto found = std::ranges::find_if(
      folders_, [&](const fs::path& folder) { return !!PathWithin(folder, path); });
  return found == folders_.end() ? nullptr : &*found;
}

void ThrowOffline(const fs::path& folder) {
  throw FileError(
      folder,
      "is gone or empty, as if its drive were offline, and the library keeps its "
      "images; connect the drive and index again, or follow a move with `akin relocate`");
}

}  // namespace akin
