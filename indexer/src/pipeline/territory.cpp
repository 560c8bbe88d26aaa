#include "pipeline/territory.h"

#include <algorithm>
#include <optional>
#include <set>

#include "indexer/image/decode.h"
#include "retrieval/base/error.h"
#include "retrieval/store/commit.h"
#include "retrieval/store/known_files.h"
#include "scan/scan.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// A root that is gone, after its files were all found elsewhere, is no longer a concern.
std::vector<fs::path> RootsToScan(const Library& library) {
  std::optional<std::set<RootId>> in_use;
  std::vector<fs::path> folders;
  for (const Root& root : library.Roots()) {
    std::error_code error;
    const bool gone = !fs::exists(root.path, error);
    if (gone && !in_use) in_use = RootsInUse(library);
    if (!gone || in_use->contains(root.id)) folders.push_back(root.path);
  }
  if (folders.empty()) throw UsageError("the library has no folders yet; name one to index");
  return folders;
}

// A root keeps its name even if a link has since taken its place.
fs::path Resolve(const fs::path& folder, const FolderSet& roots) {
  std::error_code error;
  fs::path typed = (fs::absolute(folder, error) / "").lexically_normal().parent_path();
  const fs::path* holder = roots.HolderOf(typed.generic_string());
  const fs::path real = fs::canonical(folder, error);
  const bool is_root = holder != nullptr && *holder == typed;
  if (error && is_root && IsOnline(typed)) return typed;  // A file, which is missing.
  if (!error && fs::is_directory(real)) {
    std::ignore = fs::directory_iterator(real, error);
  } else if (!error && !is_root) {
    if (!fs::is_regular_file(real) || !(IsNamedLikeImage(folder) || BeginsLikeImage(folder))) {
      throw FileError(folder, "is not a folder or an image; check the path");
    }
    // A link to a file goes by its own name, as it does when its folder is scanned.
    return fs::canonical(fs::absolute(folder).parent_path()) / folder.filename();
  }
  if (error && error != std::errc::permission_denied && holder != nullptr) {
    ThrowOffline(folder);
  }
  if (error) throw FileError(folder, "cannot be read: " + error.message() + "; check the name");
  return is_root ? typed : real;
}

FolderSet ResolveAll(const Library& library, std::span<const fs::path> named) {
  const FolderSet roots = FoldersOf(library.Roots());
  std::vector<fs::path> folders =
      named.empty() ? RootsToScan(library) : std::vector(named.begin(), named.end());
  for (fs::path& folder : folders) folder = Resolve(folder, roots);
  return FolderSet(folders);
}

}  // namespace

Territory::Territory(LibraryWriter& writer, std::span<const fs::path> folders)
    : folders_(ResolveAll(writer.library(), folders)) {
  InOneCommit(writer.library(), [&] {
    for (const fs::path& folder : folders_.folders()) {
      root_of_folder_.push_back(writer.AddRoot(folder).id);
    }
  });
  roots_ = writer.library().Roots();
  for (const Root& root : roots_) root_texts_.push_back(root.path.generic_string());
}

std::size_t Territory::PlaceOf(RootId id) const {
  return std::ranges::lower_bound(roots_, id, {}, &Root::id) - roots_.begin();
}

const Root& Territory::RootOf(RootId id) const { return roots_[PlaceOf(id)]; }

std::string Territory::PathOf(const FileLocation& location) const {
  return JoinWithin(root_texts_[PlaceOf(location.root)], location.path);
}

FileLocation Territory::Locate(const std::string& path) const {
  const RootId root = root_of_folder_[FolderOf(path) - folders().data()];
  return {root, std::string(TextWithin(root_texts_[PlaceOf(root)], path).value())};
}

void ThrowOffline(const fs::path& folder) {
  throw FileError(
      folder,
      "is gone or empty, as if its drive were offline, and the library keeps its "
      "images; connect the drive and index again, or follow a move with `akin relocate`");
}

}  // namespace akin
