#include "app/preferences.h"

#include <algorithm>

#include "app/key_file.h"
#include "retrieval/base/error.h"
#include "retrieval/base/files.h"

namespace akin {
namespace {

constexpr const char* kFileName = "window.ini";

void ForEachSetting(auto& looks, const auto& visit) {
  visit("light", looks.light);
  visit("zoom", looks.zoom);
  visit("tile", looks.tile);
  visit("left-pane", looks.left_pane);
  visit("right-pane", looks.right_pane);
  visit("map-share", looks.map_share);
  visit("brush", looks.brush);
  visit("side-panes", looks.side_panes);
  visit("paths", looks.paths);
}

}  // namespace

Looks WithinLimits(Looks looks) {
  looks.zoom = std::clamp(looks.zoom, 0.75F, 3.0F);
  looks.tile = std::clamp(looks.tile, Looks::kSmallestTile, Looks::kLargestTile);
  looks.left_pane = std::clamp(looks.left_pane, 240.0F, 900.0F);
  looks.right_pane = std::clamp(looks.right_pane, 200.0F, 900.0F);
  looks.map_share = std::clamp(looks.map_share, 0.2F, 0.9F);
  looks.brush = std::clamp(looks.brush, 3.0F, 60.0F);
  return looks;
}

Preferences ReadPreferences(const std::filesystem::path& user_folder) {
  Preferences preferences;
  try {
    const KeyFile file(ReadFile(user_folder / kFileName));
    ForEachSetting(preferences.looks, [&](const char* key, auto& value) { file.Get(key, value); });
    for (const std::string& folder : file.List("recent")) {
      preferences.recent.push_back({folder});
    }
    const std::vector<std::string> titles = file.List("recent-titles");
    preferences.recent.resize(std::min(titles.size(), preferences.recent.size()));
    for (std::size_t i = 0; i < preferences.recent.size(); ++i) {
      preferences.recent[i].title = titles[i];
    }
  } catch (const FileError&) {
    return {};
  }
  preferences.looks = WithinLimits(preferences.looks);
  return preferences;
}

void WritePreferences(const std::filesystem::path& user_folder, const Preferences& preferences) {
  KeyFile file;
  ForEachSetting(preferences.looks, [&](const char* key, auto value) { file.Set(key, value); });
  for (const RecentLibrary& library : preferences.recent) {
    file.Append("recent", library.folder.string());
    file.Append("recent-titles", library.title);
  }
  MakeFolder(user_folder);
  WriteFile(user_folder / kFileName, file.Text());
}

}  // namespace akin
