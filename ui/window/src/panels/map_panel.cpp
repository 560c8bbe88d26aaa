#include "panels/map_panel.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "actions/grid_actions.h"
#include "actions/search_actions.h"
#include "app/words.h"
#include "widgets/images.h"
#include "widgets/panes.h"

namespace akin {
namespace {

constexpr double kMostZoom = 400;
constexpr double kZoomForPictures = 2;
constexpr std::size_t kMostForPictures = 600;  // Spots in view.
constexpr double kMostInMotion = 100'000;      // Images in view, about, while the camera moves.

ImVec2 OnScreen(const ImRect& placed, MapPoint point) {
  return placed.Min + placed.GetSize() * ImVec2(point.x, point.y);
}

class Colouring {
 public:
  explicit Colouring(const LibraryState& library)
      : ramp_(*library.map.ramp), column_(*library.tally->column) {
    for (std::size_t i = 0; i < shades_.size(); ++i) {
      shades_[i] = RampColour(static_cast<float>(i) / (shades_.size() - 1));
    }
  }

  ImU32 operator()(SpecimenId specimen) const {
    if (ramp_.empty()) return CategoryColour(column_.name.empty() ? 1 : column_.CodeOf(specimen));
    if (Slot(specimen) >= ramp_.size() || ramp_[Slot(specimen)] < 0) return CategoryColour(0);
    return shades_[std::lround(ramp_[Slot(specimen)] * (shades_.size() - 1))];
  }

 private:
  const std::vector<float>& ramp_;
  const Column& column_;
  std::array<ImU32, 32> shades_{};
};

// A disc from the font costs two triangles, where ImGui's own circle costs dozens.
ImFontGlyph DotGlyph() {
  unsigned int code = 0;
  ImTextCharFromUtf8(&code, kIconDot, nullptr);
  return *ImGui::GetFont()->GetFontBaked(Px(12))->FindGlyph(static_cast<ImWchar>(code));
}

void DrawTrace(Ui& ui, const ImRect& placed) {
  const MapState& map = ui.library().map;
  std::vector<ImVec2> stops;
  for (const SpecimenId specimen : *map.trace) {
    if (const auto point = map.layout->PointOf(specimen)) stops.push_back(OnScreen(placed, *point));
  }
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (std::size_t i = 1; i < stops.size(); ++i) {
    draw.AddLine(stops[i - 1], stops[i], Colour(Tone::kStage, 0.7F), Px(4));
    draw.AddLine(stops[i - 1], stops[i], Colour(Tone::kText, 0.9F), Px(1.5F));
  }
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const bool last = i + 1 == stops.size();
    draw.AddCircleFilled(stops[i], Px(10), Colour(Tone::kStage));
    draw.AddCircleFilled(stops[i], Px(8), Colour(last ? Tone::kText : Tone::kHover));
    const ImRect box(stops[i] - Px(10, 10), stops[i] + Px(10, 10));
    TextIn(ui, box, WithCommas(i + 1), {last ? Tone::kStage : Tone::kText, Face::kSmall, 0.5F});
    ui.Note(WithCommas(i + 1), box, "trace");
  }
}

}  // namespace

bool MapPanel::View::operator==(const View& other) const {
  return layout.lock() == other.layout.lock() && listing.lock() == other.listing.lock() &&
         placed.ToVec4() == other.placed.ToVec4() && area.ToVec4() == other.area.ToVec4() &&
         cell == other.cell && stride == other.stride;
}

// Of the images that fall on one cell, a few pixels wide, only the first is drawn: so the cost of a
// frame follows the screen's size, and not the collection's.
void MapPanel::FindSpots(const LibraryState& library, const ImRect& placed, const ImRect& area) {
  const CollectionMap& map = *library.map.layout;
  const Listing& listing = *library.listing;
  const float cell = map.points.size() > 20'000 ? Px(3) : 1;
  const bool moving = camera_.moving() ||
                      (ImGui::IsItemActive() && !ImGui::IsMouseDown(0) && ImGui::IsAnyMouseDown());
  const double in_view = static_cast<double>(map.points.size()) / std::pow(camera_.zoom(), 2);
  const std::size_t stride = moving ? 1 + static_cast<std::size_t>(in_view / kMostInMotion) : 1;
  const View view{library.map.layout, library.listing, placed, area, cell, stride};
  if (std::exchange(view_, view) == view) return;

  const auto columns = static_cast<std::size_t>(area.GetWidth() / cell) + 1;
  const auto rows = static_cast<std::size_t>(area.GetHeight() / cell) + 1;
  std::vector<std::uint8_t> taken(columns * rows);  // A bit for the listed, and one for the rest.
  spots_.clear();
  for (std::size_t i = 0; i < map.points.size(); i += stride) {
    const ImVec2 at = OnScreen(placed, map.points[i]);
    if (!area.Contains(at)) continue;
    const ImVec2 place = (at - area.Min) / cell;
    std::uint8_t& bits = taken[static_cast<int>(place.y) * columns + static_cast<int>(place.x)];
    const bool listed = listing.Lists(map.specimens[i]);
    const std::uint8_t bit = listed ? 2 : 1;
    if ((bits & bit) != 0) continue;
    bits |= bit;
    spots_.push_back({at, map.specimens[i], listed});
  }
  std::ranges::stable_partition(spots_, [](const Spot& spot) { return !spot.listed; });
}

void MapPanel::DrawDots(const LibraryState& library, float radius) const {
  const Colouring colouring(library);
  const ImFontGlyph dot = DotGlyph();
  const ImVec2 reach(radius, radius);
  // Blended with the ground beforehand, since a heap of translucent dots would look solid again.
  const ImU32 veil = Colour(Tone::kStage, 0.68F);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (const Spot& spot : spots_) {
    const ImU32 colour = colouring(spot.specimen);
    draw.PrimReserve(6, 4);
    draw.PrimRectUV(spot.at - reach, spot.at + reach, {dot.U0, dot.V0}, {dot.U1, dot.V1},
                    spot.listed ? colour : ImAlphaBlendColors(colour, veil));
  }
}

const MapPanel::Spot* MapPanel::DrawPictures(Ui& ui) const {
  const LibraryState& library = ui.library();
  const Colouring colouring(library);
  const ImVec2 reach = Px(28, 28);
  const Spot* pointed = nullptr;
  std::vector<ImRect> drawn;
  for (const Spot& spot : spots_) {
    const ImRect box(spot.at - reach, spot.at + reach);
    const auto overlaps = [&](const ImRect& other) { return other.Overlaps(box); };
    if (!spot.listed || std::ranges::any_of(drawn, overlaps)) continue;
    drawn.push_back(box);
    const std::string name = library.map.names->Of(spot.specimen);
    const auto placement = DrawImage(ui, {name, spot.specimen}, box, /*blank=*/false);
    if (!placement) continue;
    ImGui::GetWindowDrawList()->AddRect(placement->box.Min, placement->box.Max,
                                        colouring(spot.specimen), Px(2), 0, Px(2));
    if (placement->box.Contains(ImGui::GetMousePos())) pointed = &spot;
  }
  return pointed;
}

bool MapPanel::DrawLasso(Ui& ui, const ImRect& placed) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool released = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(0);
  const bool dragging = (released || (ImGui::IsItemActive() && ImGui::IsMouseDown(0))) &&
                        io.MouseDragMaxDistanceSqr[0] > Px(6) * Px(6);
  const auto add = [&](ImVec2 at) {
    const ImVec2 share = (at - placed.Min) / placed.GetSize();
    lasso_.push_back({share.x, share.y});
  };
  if (dragging && !std::exchange(lassoing_, true)) {
    lasso_.clear();
    add(io.MouseClickedPos[0]);
  }
  if (dragging && ImLengthSqr(OnScreen(placed, lasso_.back()) - io.MousePos) > Px(4) * Px(4)) {
    add(io.MousePos);
  }
  if (dragging && released) ui.Emit(LassoImages{lasso_});
  lassoing_ = dragging && !released;
  if (dragging || ui.library().lasso) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const MapPoint point : lasso_) draw.PathLineTo(OnScreen(placed, point));
    draw.PathStroke(Colour(Tone::kAccent), ImDrawFlags_Closed, Px(2));
  }
  return dragging;
}

void MapPanel::DrawMap(Ui& ui, const ImRect& area) {
  const LibraryState& library = ui.library();
  ImGui::SetCursorScreenPos(area.Min);
  const bool pressed =
      ImGui::InvisibleButton("map", area.GetSize(), ImGuiButtonFlags_MouseButtonMask_);
  // A map has no true proportions, so it may stretch some way to use a wide pane.
  ImRect fitted = area;
  fitted.Expand(-ImMin(Px(24), area.GetHeight() / 4));
  const ImVec2 size = ImMin(fitted.GetSize(), ImVec2(fitted.GetHeight(), fitted.GetWidth()) * 2);
  fitted = {area.GetCenter() - size / 2, area.GetCenter() + size / 2};
  camera_.Steer(fitted, fitted, kMostZoom, /*pans=*/!ImGui::IsMouseDown(0));
  camera_.Advance(ui);
  const ImRect placed = camera_.Place(fitted);
  ui.Note("", placed, "map");
  FindSpots(library, placed, area);

  const float room = area.GetArea() / ImMax<std::size_t>(spots_.size(), 1);
  const float radius = ImClamp(std::sqrt(room) / 4.5F, Px(2), Px(5));
  DrawDots(library, radius);
  const Spot* pointed = nullptr;
  float nearest = ImGui::IsItemHovered() ? Px(10) * Px(10) : 0;
  for (const Spot& spot : spots_) {
    if (const float distance = ImLengthSqr(spot.at - ImGui::GetMousePos()); distance < nearest) {
      nearest = distance;
      pointed = &spot;
    }
  }
  if (camera_.zoom() > kZoomForPictures && spots_.size() <= kMostForPictures) {
    if (const Spot* under = DrawPictures(ui); under != nullptr && ImGui::IsItemHovered())
      pointed = under;
  }
  DrawTrace(ui, placed);
  if (DrawLasso(ui, placed) || pointed == nullptr) return;

  const Result image{pointed->specimen, library.map.names->Of(pointed->specimen)};
  if (pressed && ImGui::IsMouseReleased(0)) ui.Emit(SearchLike{image.name});
  ImGui::GetWindowDrawList()->AddCircle(pointed->at, radius + Px(3), Colour(Tone::kText), 0,
                                        Px(1.5F));
  if (ImGui::IsAnyMouseDown() || !ImGui::BeginTooltip()) return;
  ImGui::Dummy(Px(180, 180));
  if (DrawImage(ui, SubjectOf(image), LastItem())) ui.Note(image.name, LastItem(), "pointed");
  Text(ui, FileNameOf(image.name), {.face = Face::kSmall}, Px(180));
  const std::string& value = library.tally->column->ValueOf(image.specimen);
  if (!value.empty()) Text(ui, value, {Tone::kDim, Face::kSmall}, Px(180));
  ImGui::EndTooltip();
}

void MapPanel::Draw(Ui& ui, const ImRect& area) {
  ImRect rest = area;
  Bar("map header", CutTop(rest, Px(kBarHeight)), Tone::kStage, [&] { DrawMapHeader(ui); });
  Pane("map", rest, {Tone::kStage}, [&] {
    if (ui.library().map.layout) DrawMap(ui, rest);
  });
}

}  // namespace akin
