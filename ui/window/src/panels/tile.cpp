#include "panels/tile.h"

#include "actions/grid_actions.h"
#include "actions/search_actions.h"
#include "actions/view_actions.h"
#include "app/words.h"
#include "panels/commands.h"
#include "widgets/images.h"
#include "widgets/panes.h"

namespace akin {
namespace {

enum Layer { kGrounds, kPictures, kOverlays, kLayers };

void DrawCaption(Ui& ui, const Result& image, ImRect box) {
  const FieldTally& tally = *ui.library().tally;
  const std::uint32_t code = tally.column->CodeOf(image.specimen);
  const bool says_nothing = code == 0 || (tally.rows.size() == 1 && tally.column->name == "folder");
  if (says_nothing) return TextIn(ui, box, FileNameOf(image.name), {Tone::kDim, Face::kSmall});
  if (!tally.continuous) {
    const ImRect dot = CutLeft(box, Px(12));
    ImGui::GetWindowDrawList()->AddCircleFilled({dot.Min.x + Px(4), dot.GetCenter().y}, Px(3.5F),
                                                CategoryColour(code), 10);
  }
  TextIn(ui, box, tally.column->values[code], {Tone::kDim, Face::kSmall});
}

void DrawFrame(ImRect box, Tone tone, float thickness) {
  box.Expand(Px(2));
  ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, Colour(tone), Px(3), 0, Px(thickness));
}

void Click(Ui& ui, const Result& image, bool on_tick) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.KeyShift) {
    ui.Emit(SelectTile{image.specimen, SelectTile::How::kExtend});
  } else if (on_tick || io.KeyCtrl || ui.library().selection.gathering()) {
    ui.Emit(SelectTile{image.specimen, SelectTile::How::kToggle});
  } else if (io.MouseClickedLastCount[0] == 1) {  // A second would search for whatever came next.
    ui.Emit(SearchLike{image.name});
  }
}

}  // namespace

float CaptionHeight(float tile_side) { return tile_side < Px(88) ? 0 : Px(20); }

TileBatch::TileBatch(Ui& ui) : ui_(ui) { layers_.Split(ImGui::GetWindowDrawList(), kLayers); }

TileBatch::~TileBatch() { layers_.Merge(ImGui::GetWindowDrawList()); }

bool TileBatch::Draw(SpecimenId specimen, const ImRect& cell) {
  const LibraryState& library = ui_.library();
  const Result image = library.listing->ResultOf(specimen);
  const ScopedId id(Slot(specimen));  // So that a press survives a new ranking.
  ImRect caption = cell;
  const ImRect square = CutTop(caption, cell.GetWidth());
  ImGui::SetCursorScreenPos(cell.Min);
  bool pressed = ImGui::InvisibleButton("", cell.GetSize());
  const bool hovered = ImGui::IsItemHovered();

  ImDrawList* draw = ImGui::GetWindowDrawList();
  layers_.SetCurrentChannel(draw, kGrounds);
  draw->AddRectFilled(square.Min, square.Max, Colour(Tone::kPane));
  layers_.SetCurrentChannel(draw, kPictures);
  const std::optional<Placement> placement =
      DrawImage(ui_, SubjectOf(image), square, /*blank=*/false);
  layers_.SetCurrentChannel(draw, kOverlays);
  ui_.Note(image.name, placement ? placement->box : square, "tile");
  if (caption.GetHeight() > 0) DrawCaption(ui_, image, caption);
  if (placement && image.region) {
    Outline(*placement, *image.region);
    ui_.Note(image.name, placement->ToScreen(*image.region), "outline");
  }
  const bool drawing = placement && DrawRegion(ui_, *placement, image.name, /*brush=*/false);
  pressed = pressed && !drawing;

  const bool selected = library.selection.Has(specimen);
  if (selected) {
    DrawFrame(square, Tone::kAccent, 3);
    ui_.Note(image.name, square, "selected");
  }
  if (library.selection.gathering() && library.selection.cursor() == specimen) {
    DrawFrame(square, Tone::kText, 1);
  }
  const bool offers = hovered && !drawing;
  const bool on_tick = (offers || selected) && Badge(ui_, square.Min + Px(14, 14), kIconCheck,
                                                     Tone::kAccent, "Select", selected);
  if (offers && !library.selection.gathering()) {
    if (Badge(ui_, square.GetTR() + Px(-14, 14), kIconView, Tone::kAccent, "View large")) {
      if (std::exchange(pressed, false)) ui_.Emit(ViewImage{image});
    }
    if (MarkBadges(ui_, square, image, pressed)) pressed = false;
  }
  if (pressed) Click(ui_, image, on_tick);
  return hovered;
}

void DrawImageMenu(Ui& ui, const Result& image) {
  MenuHeading(ui, FileNameOf(image.name));
  if (MenuItem(ui, {kIconImageSearch, "Find images like this"})) ui.Emit(SearchLike{image.name});
  if (MenuItem(ui, {kIconAdd, "More like this"})) ui.Emit(MarkImages{{image}, true});
  if (MenuItem(ui, {kIconMinus, "Less like this"})) ui.Emit(MarkImages{{image}, false});
  if (MenuItem(ui, {kIconView, "View large"})) ui.Emit(ViewImage{image});
  ImGui::Separator();
  if (MenuItem(ui, {kIconCopy, "Copy the path"})) ui.Emit(CopyPaths{image.name});
  if (MenuItem(ui, {kIconFolderOpen, "Show in its folder"})) ui.Emit(ShowInFolder{image.name});
}

}  // namespace akin
