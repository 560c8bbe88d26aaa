#include "actions/grid_actions.h"

#include <algorithm>

#include "actions/search_actions.h"
#include "app/app.h"
#include "platform/desktop.h"
#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

// The ranking solves for all the marks at once, which more than this would make slow.
constexpr std::size_t kMostMarkedAtOnce = 500;

// By the even-odd rule.
bool Encloses(std::span<const MapPoint> outline, MapPoint point) {
  bool inside = false;
  MapPoint a = outline.back();
  for (const MapPoint b : outline) {
    if ((a.y > point.y) != (b.y > point.y) &&
        point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y)) {
      inside = !inside;
    }
    a = b;
  }
  return inside;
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
    auto inside = std::make_shared<std::vector<bool>>(Slot(layout->specimens.back()) + 1);
    for (std::size_t i = 0; i < layout->points.size(); ++i) {
      (*inside)[Slot(layout->specimens[i])] = Encloses(outline, layout->points[i]);
    }
    return [&app, inside] { app.library().lasso = inside; };
  });
}

void CopyPaths::ApplyTo(App& app) const {
  const LibraryState& library = app.library();
  std::string paths = image.empty() ? library.FocusedImage() : image;
  std::size_t count = 1;
  if (image.empty() && !library.selection.empty()) {
    paths.clear();
    count = library.selection.size();
    for (const SpecimenId specimen : library.selection.InOrder(*library.listing)) {
      paths.append(paths.empty() ? "" : "\n").append(library.listing->NameOf(specimen));
    }
  }
  if (paths.empty()) return;
  CopyToClipboard(paths);
  app.Tell("Copied " + CountOf(count, "path"));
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
