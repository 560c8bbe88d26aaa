#include "dialogs/dialogs.h"
#include "panels/commands.h"

namespace akin {
namespace {

void DrawKey(Ui& ui, std::string_view what, std::string_view keys, float width) {
  ImGui::Dummy({width, Px(21)});
  ImRect row = LastItem();
  const ScopedFont font(Face::kSmall);
  const ImRect cap = CutRight(row, TextWidth(keys) + Px(12));
  ImGui::GetWindowDrawList()->AddRectFilled(cap.Min, cap.Max, Colour(Tone::kControl), Px(4));
  TextIn(ui, cap, keys, {Tone::kText, Face::kSmall, 0.5F});
  TextIn(ui, row, what);
}

void DrawSection(Ui& ui, std::string_view section, float width) {
  Heading(ui, section);
  for (const CommandInfo& info : AllCommands()) {
    if (info.section == section) DrawKey(ui, info.label, info.keys, width);
  }
}

}  // namespace

void DrawKeysSheet(Ui& ui, DialogForm&) {
  DialogTitle(ui, "Keys");
  const float width = ImFloor((ImGui::GetContentRegionAvail().x - 2 * Px(32)) / 3);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Px(32, 3));
  ImGui::BeginGroup();
  DrawSection(ui, "Search", width);
  DrawSection(ui, "Concepts", width);
  DrawSection(ui, "Review", width);
  ImGui::EndGroup();
  ImGui::SameLine();
  ImGui::BeginGroup();
  DrawSection(ui, "Select and label", width);
  DrawKey(ui, "Move through the grid", "← ↑ → ↓", width);
  DrawKey(ui, "Select a range", "Shift+arrows", width);
  DrawSection(ui, "Look closer", width);
  ImGui::EndGroup();
  ImGui::SameLine();
  ImGui::BeginGroup();
  DrawSection(ui, "Window", width);
  Heading(ui, "Pointer");
  DrawKey(ui, "Find images like this", "Click", width);
  DrawKey(ui, "Find this part", "Drag on an image", width);
  DrawKey(ui, "Select one more", "Ctrl+click", width);
  DrawKey(ui, "Select a range", "Shift+click", width);
  DrawKey(ui, "Tile size", "Ctrl+wheel", width);
  DrawKey(ui, "Move one compared image", "Shift+drag", width);
  DrawKey(ui, "Put a slider back", "Right click", width);
  ImGui::EndGroup();
  ImGui::PopStyleVar();
  DialogButtons(ui, "");
}

}  // namespace akin
