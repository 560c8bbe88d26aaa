#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "jobs/pictures.h"
#include "widgets/ui.h"

namespace akin {

// Where a part of an image lies on the screen.
struct Placement {
  ImRect box;
  Rect shown;

  float scale() const { return box.GetWidth() / static_cast<float>(shown.width); }
  ImVec2 ToScreen(Point point) const;
  ImRect ToScreen(const Rect& rect) const;
  Point ToImage(ImVec2 position) const;
};

// As large as fits, and centred.
Placement FitInside(const Rect& shown, const ImRect& cell);

Subject SubjectOf(const Result& image);

// For a picture that is to be this many points long, on any screen.
const Picture* GetPicture(Ui& ui, const Subject& subject, float length);

// Draws the whole image inside the cell; or, while it has no picture, a blank if one is wanted.
std::optional<Placement> DrawImage(Ui& ui, const Subject& subject, const ImRect& cell,
                                   bool blank = true);

void Outline(const Placement& placement, const Rect& region);
void DrawDabs(const Placement& placement, std::span<const Dab> dabs);
// The query's box or brush, if `image` is the query's.
void DrawQueryRegion(const Placement& placement, const Query& query, const std::string& image);

// A small square picture that can be pressed: of the image's region, if it has one. It shows the
// whole image when the pointer rests on it.
bool Thumbnail(Ui& ui, std::string_view kind, const Result& image, float side,
               std::string_view hint = "", std::string_view jpeg = "");

// A round button that lies on the last item, and shares its press. True if the pointer is on it.
bool Badge(Ui& ui, ImVec2 centre, const char* icon, Tone tone, std::string_view name,
           bool lit = false);

// A small sign in the last item's corner.
void DrawSign(const char* icon, Tone tone);
void DrawMarkSign(bool like);

// Badges in the last item's lower corners. True if the pointer is on one; `pressed` then marks.
bool MarkBadges(Ui& ui, const ImRect& box, const Result& image, bool pressed);

// Makes a drag on the last item draw a region, which is searched for on release. True while there
// is such a drag, and at its end, which is then no click.
bool DrawRegion(Ui& ui, const Placement& placement, const std::string& image, bool brush);

}  // namespace akin
