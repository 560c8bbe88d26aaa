#include "actions/library_actions.h"
#include "panels/commands.h"
#include "panels/panels.h"
#include "retrieval/base/text.h"
#include "widgets/panes.h"

namespace akin {
namespace {

void DrawDropTarget(Ui& ui) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, Px(168)});
  const ImRect box = LastItem();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(box.Min, box.Max, Colour(Tone::kPane), Px(12));
  draw.AddRect(box.Min, box.Max, Colour(Tone::kLine), Px(12));
  Pane("drop", box, {.padding = {16, 18}}, [&] {
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, Px(40)});
    IconAt(LastItem().GetCenter(), kIconLibrary, Colour(Tone::kAccent), 36);
    Paragraph(ui, "Drop a folder of images here, or", {.align = 0.5F});
    const Control choose =
        Describe(KeyCommand::kOpen, {.label = "Choose a folder…", .emphasis = Emphasis::kPrimary});
    ImGui::SetCursorPosX((box.GetWidth() - ButtonWidth(choose)) / 2);
    CommandButton(ui, KeyCommand::kOpen, choose);
    Paragraph(ui, "Your files are only read, and never leave this computer.",
              {Tone::kDim, Face::kSmall, 0.5F});
  });
}

void DrawRecent(Ui& ui, const RecentLibrary& recent) {
  const ScopedId id(recent.folder.string());
  const Control forget{.icon = kIconClose, .hint = "Take it off this list"};
  const bool pressed = ImGui::InvisibleButton(
      "open", {ImGui::GetContentRegionAvail().x - ButtonWidth(forget) - Px(6), Px(30)});
  ImRect row = LastItem();
  if (ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(row.Min, row.Max, Colour(Tone::kControl), Px(5));
  }
  IconAt(CutLeft(row, Px(36)).GetCenter(), kIconLibrary, Colour(Tone::kDim));
  TextIn(ui, CutLeft(row, Px(170)), recent.title, {.face = Face::kStrong});
  row.Expand({-Px(8), 0});
  TextIn(ui, row, Printable(recent.folder.string()), {Tone::kDim, Face::kSmall});
  if (pressed) ui.Emit(OpenLibrary{recent.folder});
  ImGui::SameLine();
  if (Button(ui, forget)) ui.Emit(ForgetRecent{recent.folder});
}

}  // namespace

void DrawStartScreen(Ui& ui, const ImRect& area) {
  const std::vector<RecentLibrary>& recent = ui.state.preferences.recent;
  Pane("start", area, {Tone::kStage}, [&] {
    if (ui.state.opening) return;
    const ImVec2 size = ImMin(
        Px(600, 320 + (recent.empty() ? 0.0F : 50.0F) + 36.0F * recent.size()), area.GetSize());
    const ImVec2 corner = ImFloor(area.Min + (area.GetSize() - size) * ImVec2(0.5F, 0.42F));
    Pane("column", {corner, corner + size}, {.scrolls = true}, [&] {
      Paragraph(ui, "Akin", {Tone::kText, Face::kHuge, 0.5F});
      Paragraph(ui, "Find the images that are akin to the one in front of you.",
                {.tone = Tone::kDim, .align = 0.5F});
      ImGui::Dummy(Px(0, 18));
      DrawDropTarget(ui);
      if (recent.empty()) return;
      ImGui::Dummy(Px(0, 10));
      Heading(ui, "Recent libraries");
      for (const RecentLibrary& library : recent) DrawRecent(ui, library);
    });
  });
}

}  // namespace akin
