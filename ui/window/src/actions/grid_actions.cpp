#include "actions/grid_actions.h"

#include <algorithm>

#include "actions/search_actions.h"
#include "app/app.h"
#include "platform/desktop.h"
#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/search/selection.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

// The ranking solves for all the marks at once, which more than this would make slow.
constexpr std::size_t kMostMarkedAtOnce = 500;

// An outline whose sides are sorted into level bands, so that a point is tested only against the
// few that pass its height.
class Lasso {
 public:
  explicit Lasso(std::span<const MapPoint> outline) : bands_(kBands) {
    MapPoint a = outline.back();
    for (const MapPoint b : outline) {
      const std::size_t last = BandOf(std::max(a.y, b.y));
      for (std::size_t band = BandOf(std::min(a.y, b.y)); band <= last; ++band) {
        bands_[band].emplace_back(a, b);
      }
      a = b;
    }
  }

  // By the even-odd rule.
  bool Encloses(MapPoint point) const {
    bool inside = false;
    for (const auto& [a, b] : bands_[BandOf(point.y)]) {
      if ((a.y > point.y) != (b.y > point.y) &&
          point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y)) {
        inside = !inside;
      }
    }
    return inside;
  }

 private:
  static constexpr std::size_t kBands = 1024;
  static std::size_t BandOf(float y) {
    return static_cast<std::size_t>(std::clamp(y, 0.0F, 1.0F) * (kBands - 1));
  }

  std::vector<std::vector<std::pair<MapPoint, MapPoint>>> bands_;
};

void Copy(App& app, const std::string& paths, std::size_t count) {
  CopyToClipboard(paths);
  app.Tell("Copied " + CountOf(count, "path"));
}

}  // namespace

void SelectTile::ApplyTo(App& app) const {
  LibraryState& library = app.library();
  if (!library.listing->PositionOf(specimen)) return;
  if (how == How::kToggle) {
    library.selection.Toggle(specimen);
  } else {
    library.selection.ExtendTo(specimen, *library.listing);
  }
}

void ToggleAtCursor::ApplyTo(App& app) const {
  GridSelection& selection = app.library().selection;
  const auto cursor = selection.cursor();
  if (!cursor) return;
  if (!selection.gathering()) selection = {};  // So that the first press keeps this one.
  selection.Toggle(*cursor);
}

void SelectAll::ApplyTo(App& app) const { app.library().selection.All(*app.library().listing); }

void SelectNone::ApplyTo(App& app) const { app.library().selection = {}; }

void MoveCursor::ApplyTo(App& app) const {
  LibraryState& library = app.library();
  const Listing& listing = *library.listing;
  GridSelection& selection = library.selection;
  if (listing.size() == 0) return;
  const std::ptrdiff_t size = std::ssize(listing.specimens);
  const auto from = static_cast<std::ptrdiff_t>(
      selection.cursor() ? *listing.PositionOf(*selection.cursor()) : library.session.top);
  const bool moves = selection.cursor() || std::abs(by) >= size;
  const SpecimenId to =
      listing.specimens[std::clamp<std::ptrdiff_t>(from + (moves ? by : 0), 0, size - 1)];
  if (extend) {
    selection.ExtendTo(to, listing);
  } else if (selection.gathering()) {
    selection.MoveCursor(to);
  } else {
    selection.Only(to);
  }
  library.pointed.reset();
  ++library.moves;
}

void PointAt::ApplyTo(App& app) const { app.library().pointed = specimen; }

void ScrolledTo::ApplyTo(App& app) const { app.library().session.top = top; }

void SortBy::ApplyTo(App& app) const { app.library().session.sorting = sorting; }

void SearchLikeCursor::ApplyTo(App& app) const {
  if (const auto cursor = app.library().selection.cursor()) {
    SearchLike{app.library().listing->NameOf(*cursor)}.ApplyTo(app);
  }
}

void MarkSelection::ApplyTo(App& app) const {
  const LibraryState& library = app.library();
  if (library.selection.empty()) return;
  if (library.selection.size() > kMostMarkedAtOnce) {
    return app.Complain("At most " + CountOf(kMostMarkedAtOnce, "image") +
                        " can be marked at once; teach a concept from a larger selection");
  }
  const std::vector<Result> marks = library.selection.Results(*library.listing);
  MarkImages{marks, like}.ApplyTo(app);
  app.Tell("Marked " + CountOf(marks.size(), "image") + (like ? " as like" : " as unlike"),
           /*offers_undo=*/true);
}

void LassoImages::ApplyTo(App& app) const {
  const auto layout = app.library().map.layout;
  if (outline.size() < 3 || !layout || layout->specimens.empty())
    return app.library().lasso.reset();
  app.Run(app.searches, "", [&app, layout, outline = outline](Workspace&) -> Reply {
    const Lasso lasso(outline);
    std::vector<SpecimenId> ids;
    for (std::size_t i = 0; i < layout->points.size(); ++i) {
      if (lasso.Encloses(layout->points[i])) ids.push_back(layout->specimens[i]);
    }
    return [&app, inside = std::make_shared<const Selection>(std::move(ids))] {
      app.library().lasso = inside;
    };
  });
}

void CopyPaths::ApplyTo(App& app) const {
  const LibraryState& library = app.library();
  if (!image.empty() || library.selection.empty()) {
    const std::string path = image.empty() ? library.FocusedImage() : image;
    if (!path.empty()) Copy(app, path, 1);
    return;
  }
  app.Run(app.lookups, "",
          [&app, listing = library.listing, chosen = library.selection](Workspace&) -> Reply {
            const auto paths = std::make_shared<std::string>();
            for (const SpecimenId specimen : chosen.InOrder(*listing)) {
              paths->append(paths->empty() ? "" : "\n").append(listing->NameOf(specimen));
            }
            return [&app, paths, count = chosen.size()] { Copy(app, *paths, count); };
          });
}

void ShowInFolder::ApplyTo(App& app) const {
  app.Run(app.chores, "Opening the folder", [image = image](Workspace& workspace) {
    const Specimen specimen = Locate(&workspace.library(), image);
    if (specimen.file.empty()) throw Error(image + " is an imported vector, and has no file");
    RevealFile(specimen.file);
    return Reply();
  });
}

}  // namespace akin
