#include "panels/grid_panel.h"

#include <cmath>

#include "actions/edit_actions.h"
#include "actions/file_actions.h"
#include "actions/grid_actions.h"
#include "actions/search_actions.h"
#include "actions/view_actions.h"
#include "panels/commands.h"
#include "panels/tile.h"
#include "widgets/panes.h"

namespace akin {

struct GridPanel::Layout {
  ImRect area;
  std::size_t count = 0;
  std::size_t columns = 1;
  ImVec2 step;  // From one tile to the next.
  ImVec2 tile;  // With its caption.

  Layout(const ImRect& box, std::size_t tiles, float wanted_side) : area(box), count(tiles) {
    const float gap = Px(8);
    const float width = area.GetWidth() + gap;
    columns = std::max<std::size_t>(1, std::lround(width / (wanted_side + gap)));
    step.x = width / columns;
    tile.x = ImMax(ImFloor(step.x - gap), 1.0F);
    tile.y = tile.x + CaptionHeight(tile.x);
    step.y = tile.y + gap;
  }

  std::size_t rows() const { return (count + columns - 1) / columns; }
  double rows_in_view() const { return area.GetHeight() / step.y; }
  double last_row() const { return ImMax(0.0, rows() - rows_in_view()); }

  ImRect Cell(std::size_t position, double top_row) const {
    const std::size_t row = position / columns;
    const ImVec2 corner = ImFloor(area.Min + ImVec2((position % columns) * step.x,
                                                    static_cast<float>((row - top_row) * step.y)));
    return {corner, corner + tile};
  }
};

namespace {

// True if there is nothing but this to show.
bool ExplainEmptiness(Ui& ui) {
  const LibraryState& library = ui.library();
  const Listing& listing = *library.listing;
  if (listing.size() > 0) return false;
  if (!library.next_listing.arrived()) return true;
  if (listing.total == 0 && library.indexing) {
    EmptyState(ui, kIconLibrary, "Getting the first images ready",
               "They appear here as they are indexed, and can be searched at once.");
  } else if (listing.total == 0) {
    if (EmptyState(ui, kIconFolderOpen, "No images yet", "Drop a folder of images here, or",
                   {kIconAdd, "Add a folder…"})) {
      ui.Emit(AskForFile{FilePurpose::kAddFolder});
    }
  } else if (listing.request.lasso) {
    if (EmptyState(ui, kIconLasso, "Nothing inside the lasso", "", {.label = "Remove the lasso"})) {
      ui.Emit(LassoImages{});
    }
  } else if (!listing.request.query.where.empty()) {
    if (EmptyState(ui, kIconFilter, "No image passes the filter", listing.request.query.where,
                   {.label = "Remove the filter"})) {
      ui.Emit(SetFilter{});
    }
  } else if (EmptyState(ui, kIconSearch, "No other image is left",
                        "The results leave out the query and the marked images.",
                        {.label = "Show all images"})) {
    ui.Emit(SearchLike{});
  }
  return true;
}

void FollowKeys(Ui& ui, std::ptrdiff_t columns, std::ptrdiff_t page) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!ui.keys_free || io.KeyAlt) return;
  const std::ptrdiff_t all = std::ssize(ui.library().listing->specimens);
  const std::pair<ImGuiKey, std::ptrdiff_t> moves[] = {
      {ImGuiKey_LeftArrow, -1},      {ImGuiKey_RightArrow, 1}, {ImGuiKey_UpArrow, -columns},
      {ImGuiKey_DownArrow, columns}, {ImGuiKey_PageUp, -page}, {ImGuiKey_PageDown, page},
      {ImGuiKey_Home, -all},         {ImGuiKey_End, all}};
  for (const auto& [key, by] : moves) {
    if (ImGui::IsKeyPressed(key)) ui.Emit(MoveCursor{by, io.KeyShift});
  }
  if (KeysPressed(ui, KeyCommand::kLarger)) ui.Emit(ScaleLook{&Looks::tile, 1.25F});
  if (KeysPressed(ui, KeyCommand::kSmaller)) ui.Emit(ScaleLook{&Looks::tile, 0.8F});
}

}  // namespace

void GridPanel::Scroll(Ui& ui, const Layout& layout) {
  const LibraryState& library = ui.library();
  const bool jumped = std::exchange(jumps_, library.jumps) != library.jumps;
  if (std::exchange(columns_, layout.columns) != layout.columns || jumped) {
    const std::size_t top_row = library.session.top / layout.columns;
    row_ = target_row_ = static_cast<double>(top_row);
    reported_top_ = top_row * layout.columns;
  }
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsWindowHovered() && io.MouseWheel != 0) {
    if (io.KeyCtrl) {
      ui.Emit(ScaleLook{&Looks::tile, std::pow(1.12F, io.MouseWheel)});
    } else {
      target_row_ -= io.MouseWheel * Px(120) / layout.step.y;
    }
  }
  const auto cursor = library.selection.cursor();
  if (std::exchange(moves_, library.moves) != library.moves && cursor) {
    const std::size_t row = *library.listing->PositionOf(*cursor) / layout.columns;
    target_row_ = ImMin(ImMax(target_row_, row + 1 - layout.rows_in_view()), 1.0 * row);
  }
  target_row_ = ImClamp(target_row_, 0.0, layout.last_row());
  // Gliding over more than a screen would load pictures that nobody sees.
  row_ = ImClamp(row_, target_row_ - layout.rows_in_view(), target_row_ + layout.rows_in_view());
  ui.Glide(row_, target_row_, 0.5 / layout.step.y);
  const std::size_t top = std::lround(row_) * layout.columns;
  if (row_ == target_row_ && !ImGui::IsAnyMouseDown() && std::exchange(reported_top_, top) != top) {
    ui.Emit(ScrolledTo{top});
  }
}

void GridPanel::DrawScrollbar(const ImRect& box, const Layout& layout) {
  if (layout.last_row() == 0) return;
  const auto pixels = [&](double rows) { return static_cast<ImS64>(rows * layout.step.y); };
  ImS64 offset = pixels(row_);
  if (ImGui::ScrollbarEx(box, ImGui::GetID("scrollbar"), ImGuiAxis_Y, &offset,
                         pixels(layout.rows_in_view()), pixels(layout.rows()))) {
    row_ = target_row_ = static_cast<double>(offset) / layout.step.y;
  }
}

void GridPanel::DrawTiles(Ui& ui, const ImRect& area) {
  const LibraryState& library = ui.library();
  const Listing& listing = *library.listing;
  ImRect inner = area;
  const ImRect scrollbar = CutRight(inner, Px(14));
  inner.Min += Px(14, 4);
  const Layout layout(inner, listing.size(), Px(ui.looks().tile));
  FollowKeys(ui, static_cast<std::ptrdiff_t>(layout.columns),
             static_cast<std::ptrdiff_t>(layout.columns) *
                 std::max<std::ptrdiff_t>(1, static_cast<std::ptrdiff_t>(layout.rows_in_view())));
  Scroll(ui, layout);
  DrawScrollbar(scrollbar, layout);
  ui.Note("grid", scrollbar, "scrollbar");

  const std::size_t first = static_cast<std::size_t>(ImMax(row_, 0.0)) * layout.columns;
  const std::size_t end = ImMin(
      listing.size(), static_cast<std::size_t>(row_ + layout.rows_in_view() + 1) * layout.columns);
  std::optional<SpecimenId> pointed;
  {
    TileBatch batch(ui);
    for (std::size_t i = first; i < end; ++i) {
      if (batch.Draw(listing.specimens[i], layout.Cell(i, row_))) pointed = listing.specimens[i];
    }
  }
  if (pointed && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    menu_image_ = listing.ResultOf(*pointed);
    ImGui::OpenPopup("tile");
  }
  PopupMenu("tile", [&] { DrawImageMenu(ui, menu_image_); });

  // A pointer at rest leaves the details to the keyboard's cursor, and a scroll is too quick to
  // read.
  if (row_ == target_row_) {
    const bool moved = std::exchange(pointer_, ImGui::GetMousePos()) != ImGui::GetMousePos();
    if ((moved || library.pointed) && pointed != library.pointed) ui.Emit(PointAt{pointed});
  }

  const bool is_cut = listing.ranked() && listing.size() == listing.request.query.k;
  if (is_cut && end == listing.size() && library.result_count == listing.size()) {
    ui.Emit(ShowMoreResults{});
  }
}

void GridPanel::Draw(Ui& ui, const ImRect& area) {
  Pane("grid", area, {Tone::kStage}, [&] {
    if (!ExplainEmptiness(ui)) DrawTiles(ui, area);
  });
}

}  // namespace akin
