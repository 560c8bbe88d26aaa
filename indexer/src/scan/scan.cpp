#include "scan/scan.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <map>
#include <set>

#include "indexer/image/decode.h"
#include "retrieval/base/path_order.h"
#include "retrieval/base/text.h"
#include "scan/slide_pieces.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// What systems, NAS boxes and downloaders leave among images. Much of it is copies of them.
bool IsLitter(std::string_view spelled) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"__macosx", "@eadir", "#recycle", "#snapshot", "@recycle", "@recently-snapshot",
       "$recycle.bin", "recycler", "system volume information", "lost+found",
       "network trash folder", "thumbs.db", "desktop.ini"});
  const std::string name = FoldCase(spelled);
  return name.starts_with('.') || std::ranges::find(kNames, name) != kNames.end() ||
         name.ends_with(".part") || name.ends_with(".crdownload");
}

// Data sets keep one of these for each image, and every run would have to open them all.
bool IsSidecar(std::string_view name) {
  static constexpr auto kEndings = std::to_array<std::string_view>(
      {".json", ".geojson", ".txt", ".xml", ".xmp", ".csv", ".tsv", ".yaml", ".yml"});
  const std::string folded = FoldCase(name);
  return std::ranges::any_of(kEndings, [&](auto ending) { return folded.ends_with(ending); });
}

class Walker {
 public:
  Walker(std::span<const fs::path> folders, std::span<const Root> roots,
         const std::function<bool(std::size_t)>& proceed, const FileChoice& wanted)
      : folders_(std::vector(folders.begin(), folders.end())),
        roots_(FoldersOf(roots)),
        proceed_(proceed),
        wanted_(wanted) {}

  FolderScan Run() && {
    for (const fs::path& folder : folders_.folders()) {
      std::error_code gone;
      if (fs::is_directory(folder, gone)) {
        Walk(folder, folder);
      } else if (fs::exists(folder, gone) && (!wanted_ || wanted_(folder))) {
        AddNamed(folder);
      }
    }
    if (links_.empty()) return std::move(scan_);
    for (; !links_.empty(); links_.pop_front()) Follow(links_.front());
    std::ranges::sort(scan_.files, PathPrecedes, &FoundFile::path);
    return std::move(scan_);
  }

 private:
  // `real` is `folder` with its links resolved.
  void Walk(const fs::path& folder, const fs::path& real) {
    if (!walked_.insert(real).second) return;
    std::error_code error;
    std::vector<std::string> names;
    std::set<std::string> unwanted;  // These still tell which names are pieces of a slide.
    std::set<std::string> others;    // The listing itself tells these from plain files.
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      std::string name = entry->path().filename().string();
      if (IsLitter(name)) continue;
      std::error_code unknown;
      if (entry->is_symlink(unknown) || !entry->is_regular_file(unknown)) others.insert(name);
      names.push_back(std::move(name));
      if (wanted_ && entry->is_regular_file(unknown) && !wanted_(entry->path())) {
        unwanted.insert(names.back());
      }
    }
    if (error) return Unseen(folder, "the folder cannot be read: " + error.message());
    std::ranges::sort(names);
    DropSlidePieces(folder, names);
    for (const std::string& name : names) {
      if (!proceed_(scan_.files.size())) return;
      if (unwanted.contains(name)) continue;
      others.contains(name) ? Visit(folder / name, real / name) : AddIfImage(folder / name);
    }
  }

  // A shell's `slides/*` names the photographs of their labels too.
  void AddNamed(const fs::path& file) {
    const auto [known, is_new] = pieces_.try_emplace(file.parent_path());
    if (is_new) {
      std::error_code error;
      std::set<std::string>& pieces = known->second;
      for (fs::directory_iterator entry(known->first, error), end; !error && entry != end;
           entry.increment(error)) {
        pieces.insert(entry->path().filename().string());
      }
      std::vector<std::string> others(pieces.begin(), pieces.end());
      DropSlidePieces(known->first, others);
      for (const std::string& name : others) pieces.erase(name);
    }
    if (!known->second.contains(file.filename().string())) return Add(file);
    scan_.skipped.push_back({file, "a piece of a slide, or its label; index the slide itself"});
  }

  void Visit(const fs::path& path, const fs::path& real) {
    std::error_code error;
    fs::file_status status = fs::symlink_status(path, error);
    const bool is_link = fs::is_symlink(status);
    if (is_link) status = fs::status(path, error);
    if (is_link && status.type() == fs::file_type::not_found) return Dangling(path);
    if (error) return Unseen(path, "cannot be read: " + error.message());
    if (fs::is_directory(status)) {
      if (Library::Exists(path)) return;  // Its exports are not specimens.
      return is_link ? links_.push_back(path) : Walk(path, real);
    }
    if (fs::is_regular_file(status)) {
      AddIfImage(path);
    } else if (IsNamedLikeImage(path)) {
      scan_.skipped.push_back({path, "not a file, but a pipe, socket or device"});
    }
  }

  void AddIfImage(const fs::path& file) {
    if (IsNamedLikeImage(file) || (!IsSidecar(file.filename().string()) && BeginsLikeImage(file))) {
      Add(file);
    }
  }

  void Add(const fs::path& file) {
    std::error_code error;
    FoundFile found = LookAt(file, error);
    if (error) return Unseen(file, "cannot be read: " + error.message());
    scan_.files.push_back(std::move(found));
  }

  void Dangling(const fs::path& link) {
    std::error_code ignored;
    const std::string cause =
        "a link to " + fs::read_symlink(link, ignored).string() + ", which is not there";
    // Unless it stood for an image, it may stand for a folder on a drive that is away.
    if (!IsNamedLikeImage(link)) return Unseen(link, cause);
    scan_.skipped.push_back({link, cause});
  }

  void Follow(const fs::path& link) {
    std::error_code error;
    const fs::path target = fs::canonical(link, error);
    if (error) return Unseen(link, "cannot be followed: " + error.message());
    if (folders_.HolderOf(target.generic_string())) return;
    if (roots_.Overlaps(target.generic_string())) {
      scan_.skipped.push_back({link,
                               "link not followed, since it overlaps the library's folders; "
                               "index " +
                                   target.string() + " itself"});
    } else if (!IsOnline(target)) {
      Unseen(link, "a link to " + target.string() + ", which is empty or offline");
    } else {
      Walk(link, target);
    }
  }

  void Unseen(const fs::path& path, const std::string& cause) {
    scan_.skipped.push_back({path, cause});
    scan_.unseen.push_back(path);
  }

  const FolderSet folders_;
  const FolderSet roots_;
  const std::function<bool(std::size_t)>& proceed_;
  const FileChoice& wanted_;
  std::set<fs::path> walked_;
  std::deque<fs::path> links_;  // Followed last, so that images get their real names.
  std::map<fs::path, std::set<std::string>> pieces_;  // Of slides, by folder.
  FolderScan scan_;
};

}  // namespace

FoundFile LookAt(const fs::path& file, std::error_code& error) {
#ifdef __linux__
  // One call for both, which is most of the time that a run with no changes takes.
  if (struct stat status{}; stat(file.c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
    error.clear();
    return {file.native(), status.st_size,
            status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
  }
#endif
  const auto size = fs::file_size(file, error);
  const auto written = error ? fs::file_time_type() : fs::last_write_time(file, error);
  if (error) return {};
  const auto modified = std::chrono::file_clock::to_sys(written).time_since_epoch();
  return {file.generic_string(), static_cast<std::int64_t>(size),
          std::chrono::duration_cast<std::chrono::nanoseconds>(modified).count()};
}

FolderScan ScanFolders(std::span<const fs::path> folders, std::span<const Root> roots,
                       const std::function<bool(std::size_t)>& proceed, const FileChoice& wanted) {
  return Walker(folders, roots, proceed, wanted).Run();
}

FolderSet FoldersOf(std::span<const Root> roots) {
  std::vector<fs::path> folders(roots.size());
  std::ranges::transform(roots, folders.begin(), &Root::path);
  return FolderSet(folders);
}

bool IsOnline(const fs::path& folder) {
  std::error_code error;
  if (fs::is_regular_file(folder, error)) return true;
  if (IsNamedLikeImage(folder) && !fs::exists(folder, error)) return IsOnline(folder.parent_path());
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!IsLitter(entry->path().filename().string())) return true;
  }
  return false;
}

}  // namespace akin
