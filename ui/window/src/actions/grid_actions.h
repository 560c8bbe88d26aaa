#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "app/action.h"
#include "app/listing.h"
#include "concepts/map/layout.h"

namespace akin {

struct SelectTile {
  enum class How { kToggle, kExtend };
  SpecimenId specimen{};
  How how = How::kToggle;
  void ApplyTo(App& app) const;
};

struct ToggleAtCursor {
  void ApplyTo(App& app) const;
};

struct SelectAll {
  void ApplyTo(App& app) const;
};

struct SelectNone {
  void ApplyTo(App& app) const;
};

// By so many tiles, stopping at the ends. Without a cursor, it starts at the first tile in view.
struct MoveCursor {
  std::ptrdiff_t by = 0;
  bool extend = false;
  void ApplyTo(App& app) const;
};

struct PointAt {
  std::optional<SpecimenId> specimen;
  void ApplyTo(App& app) const;
};

struct ScrolledTo {
  std::size_t top = 0;
  void ApplyTo(App& app) const;
};

struct SortBy {
  Sorting sorting;
  void ApplyTo(App& app) const;
};

struct SearchLikeCursor {
  void ApplyTo(App& app) const;
};

struct MarkSelection {
  bool like = true;
  void ApplyTo(App& app) const;
};

// Keeps the images inside an outline on the map; an empty one lets all back in.
struct LassoImages {
  std::vector<MapPoint> outline;
  void ApplyTo(App& app) const;
};

// Without an image: the paths of the selection, one a line, or of the image in the details.
struct CopyPaths {
  std::string image;
  void ApplyTo(App& app) const;
};

struct ShowInFolder {
  std::string image;
  void ApplyTo(App& app) const;
};

}  // namespace akin
