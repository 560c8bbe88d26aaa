#include "actions/view_actions.h"
#include "app/words.h"
#include "panels/map_panel.h"
#include "widgets/controls.h"

namespace akin {
namespace {

void DrawColourItems(Ui& ui) {
  const LibraryState& library = ui.library();
  const std::string& coloured = library.session.map_concept;
  if (!library.catalog->concepts.empty()) MenuHeading(ui, "Concepts");
  for (const ConceptSummary& summary : library.catalog->concepts) {
    const ScopedId id("concept");
    if (MenuItem(ui, {.label = summary.name, .on = summary.name == coloured})) {
      ui.Emit(ColourMapByConcept{summary.name});
    }
  }
  MenuHeading(ui, library.catalog->fields.empty() ? "No fields yet" : "Fields");
  for (const std::string& field : library.catalog->fields) {
    if (MenuItem(ui, {.label = field, .on = coloured.empty() && field == library.ShownField()})) {
      ui.Emit(ShowField{field});
    }
  }
}

}  // namespace

void DrawMapHeader(Ui& ui) {
  const LibraryState& library = ui.library();
  const bool by_concept = library.catalog->FindConcept(library.session.map_concept) != nullptr;
  const std::string source = by_concept ? library.session.map_concept : library.ShownField();
  const std::string label = source == "path" ? "Colour" : "Colour: " + source;
  Menu(ui,
       {.label = label,
        .hint = "Colour the map by a field or a concept",
        .trailing = kIconExpand,
        .widest = Px(240)},
       [&] { DrawColourItems(ui); });
  if (!library.map.ramp->empty()) {
    ImGui::SameLine(0, Px(10));
    TextBeside(ui, "less", {Tone::kDim, Face::kSmall});
    for (int i = 0; i < 8; ++i) {
      ImGui::SameLine(0, i == 0 ? Px(6) : 0);
      ImGui::Dummy({Px(8), ImGui::GetFrameHeight()});
      ImGui::GetWindowDrawList()->AddRectFilled(LastItem().Min + Px(0, 10),
                                                LastItem().Max - Px(0, 10), RampColour(i / 7.0F));
    }
    ImGui::SameLine(0, Px(6));
    TextBeside(ui, "more", {Tone::kDim, Face::kSmall});
  }
  ImGui::SameLine();
  const auto& layout = library.map.layout;
  TextBeside(ui,
             layout && layout->progress < 1
                 ? "Drawing neighbours together… " + Percent(layout->progress)
                 : "Drag to lasso · scroll to zoom · right-drag to pan",
             {Tone::kDim, Face::kSmall, 1}, ImGui::GetContentRegionAvail().x - Px(4));
}

}  // namespace akin
