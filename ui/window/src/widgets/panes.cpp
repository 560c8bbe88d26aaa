#include "widgets/panes.h"

namespace akin {

ImRect CutTop(ImRect& area, float height) {
  const ImRect strip(area.Min, {area.Max.x, ImMin(area.Min.y + ImFloor(height), area.Max.y)});
  area.Min.y = strip.Max.y;
  return strip;
}

ImRect CutBottom(ImRect& area, float height) {
  const ImRect strip({area.Min.x, ImMax(area.Max.y - ImFloor(height), area.Min.y)}, area.Max);
  area.Max.y = strip.Min.y;
  return strip;
}

ImRect CutLeft(ImRect& area, float width) {
  const ImRect strip(area.Min, {ImMin(area.Min.x + ImFloor(width), area.Max.x), area.Max.y});
  area.Min.x = strip.Max.x;
  return strip;
}

ImRect CutRight(ImRect& area, float width) {
  const ImRect strip({ImMax(area.Max.x - ImFloor(width), area.Min.x), area.Min.y}, area.Max);
  area.Max.x = strip.Min.x;
  return strip;
}

void Pane(const char* id, const ImRect& box, const PaneStyle& style,
          const std::function<void()>& contents) {
  if (box.GetWidth() < 1 || box.GetHeight() < 1) return;
  if (style.ground) {
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, Colour(*style.ground));
  }
  // A scrollbar lies in the padding, so that nothing changes its size when one comes.
  if (style.scrolls && Px(style.padding.x) >= ImGui::GetStyle().ScrollbarSize) {
    ImGui::SetNextWindowContentSize({box.GetWidth() - 2 * Px(style.padding.x), 0});
  }
  ImGui::SetCursorScreenPos(box.Min);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Px(style.padding.x, style.padding.y));
  const bool visible = ImGui::BeginChild(
      id, box.GetSize(), ImGuiChildFlags_AlwaysUseWindowPadding,
      style.scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  if (visible) contents();
  ImGui::Dummy({0, 0});  // ImGui wants an item after the cursor was last moved.
  ImGui::EndChild();
}

void Bar(const char* id, const ImRect& box, std::optional<Tone> ground,
         const std::function<void()>& contents) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Px(4, 6));
  Pane(id, box, {ground, {10, 6}}, contents);
  ImGui::PopStyleVar();
}

void Rule(const ImRect& line) {
  ImGui::GetWindowDrawList()->AddRectFilled(line.Min, line.Max, Colour(Tone::kLine));
}

std::optional<float> Splitter(Ui& ui, const char* name, const ImRect& line, ImGuiAxis axis) {
  float before = 1e6;  // ImGui would share out lengths, where only the pointer is wanted.
  float after = 1e6;
  Rule(line);
  ui.Note(name, line, "splitter");
  const bool held =
      ImGui::SplitterBehavior(line, ImGui::GetID(name), axis, &before, &after, 0, 0, Px(3));
  return held ? std::optional(ImGui::GetMousePos()[axis]) : std::nullopt;
}

bool EmptyState(Ui& ui, const char* icon, std::string_view title, std::string_view advice,
                const Control& remedy) {
  const ImRect whole = ImGui::GetCurrentWindow()->Rect();
  const float width = ImMin(Px(520), whole.GetWidth() - Px(32));
  const ImVec2 corner(whole.GetCenter().x - width / 2,
                      ImMax(whole.Min.y, whole.GetCenter().y - Px(110)));
  bool pressed = false;
  Pane("empty", {ImFloor(corner), {corner.x + width, whole.Max.y}}, {}, [&] {
    ImGui::Dummy({width, Px(56)});
    IconAt(LastItem().GetCenter(), icon, Colour(Tone::kDim, 0.7F), 44);
    Paragraph(ui, title, {Tone::kText, Face::kTitle, 0.5F});
    Paragraph(ui, advice, {Tone::kDim, Face::kBody, 0.5F});
    if (remedy.label.empty()) return;
    ImGui::SetCursorPos(ImGui::GetCursorPos() + ImVec2((width - ButtonWidth(remedy)) / 2, Px(8)));
    Control primary = remedy;
    primary.emphasis = Emphasis::kPrimary;
    pressed = Button(ui, primary);
  });
  return pressed;
}

}  // namespace akin
