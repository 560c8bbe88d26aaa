#include "app/folder_listing.h"

#include <glib.h>

#include <algorithm>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// Numbers inside names count as numbers, so that 2.jpg comes before 10.jpg.
std::string NaturalOrderKey(const std::string& name) {
  char* key = g_utf8_collate_key_for_filename(FoldCase(name).c_str(), -1);
  std::string copy = key;
  g_free(key);
  return copy;
}

std::vector<FolderEntry> Places(const std::vector<fs::path>& favourites) {
  std::vector<FolderEntry> places;
  std::error_code unreadable;
  const auto add = [&](const fs::path& path, const std::string& name = "") {
    if (fs::is_directory(path, unreadable) &&
        std::ranges::find(places, path, &FolderEntry::path) == places.end()) {
      places.push_back({path, name.empty() ? Printable(path.filename().string()) : name, true});
    }
  };
  add(g_get_home_dir(), "Home");
  for (const GUserDirectory kind : {G_USER_DIRECTORY_DESKTOP, G_USER_DIRECTORY_DOCUMENTS,
                                    G_USER_DIRECTORY_PICTURES, G_USER_DIRECTORY_DOWNLOAD}) {
    if (const char* folder = g_get_user_special_dir(kind)) add(folder);
  }
  for (const fs::path& folder : favourites) add(folder);
  const std::string user = g_get_user_name();
  for (const fs::path drives : {"/media/" + user, "/run/media/" + user, {"/mnt"}, {"/Volumes"}}) {
    for (const auto& drive : fs::directory_iterator(drives, unreadable)) add(drive.path());
  }
  add(fs::path(g_get_home_dir()).root_path(), "Computer");
  return places;
}

}  // namespace

FolderListing ListFolder(const fs::path& folder, const std::vector<fs::path>& favourites) {
  std::error_code error;
  FolderListing listing{.folder = fs::canonical(folder.empty() ? "." : folder, error),
                        .places = Places(favourites)};
  const fs::directory_iterator entries =
      error ? fs::directory_iterator() : fs::directory_iterator(listing.folder, error);
  if (error) throw FileError(folder, "cannot be opened: " + error.message());
  std::vector<std::pair<std::string, FolderEntry>> keyed;
  for (const fs::directory_entry& entry : entries) {
    const std::string name = Printable(entry.path().filename().string());
    if (name.starts_with('.')) continue;
    const bool is_folder = entry.is_directory(error);
    keyed.push_back(
        {(is_folder ? "0" : "1") + NaturalOrderKey(name), {entry.path(), name, is_folder}});
  }
  std::ranges::sort(keyed, [](const auto& a, const auto& b) { return a.first < b.first; });
  for (auto& [key, entry] : keyed) listing.entries.push_back(std::move(entry));
  return listing;
}

fs::path TypedPath(const fs::path& folder, const std::string& typed) {
  if (typed == "~") return g_get_home_dir();
  return typed.starts_with("~/") ? fs::path(g_get_home_dir()) / typed.substr(2) : folder / typed;
}

}  // namespace akin
