#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace akin {

struct RecentLibrary {
  std::filesystem::path folder;
  std::string title;
  bool operator==(const RecentLibrary&) const = default;
};

// How the window looks. Lengths are in points, which the zoom and the screen turn into pixels.
struct Looks {
  static constexpr float kSmallestTile = 64;
  static constexpr float kLargestTile = 400;

  bool light = false;
  float zoom = 1;
  float tile = 128;
  float left_pane = 280;
  float right_pane = 250;
  float map_share = 0.62F;  // Of the height that the map shares with the grid.
  float brush = 12;         // Its radius.
  bool side_panes = true;
  bool paths = true;  // Whether the paths not taken are unfolded.
  bool operator==(const Looks&) const = default;
};

Looks WithinLimits(Looks looks);

// What belongs to the person rather than to a library.
struct Preferences {
  Looks looks;
  std::vector<RecentLibrary> recent;  // The latest first.
  bool operator==(const Preferences&) const = default;
};

// The defaults, where the file is absent or damaged.
Preferences ReadPreferences(const std::filesystem::path& user_folder);
void WritePreferences(const std::filesystem::path& user_folder, const Preferences& preferences);

}  // namespace akin
