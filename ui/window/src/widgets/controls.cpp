#include "widgets/controls.h"

#include <imgui_stdlib.h>

namespace akin {
namespace {

constexpr float kIconWidth = 22;

std::string_view NameOf(const Control& control) {
  return control.label.empty() ? control.hint : control.label;
}

// Takes the control's place, paints its ground, and says whether it was pressed.
bool Press(Ui& ui, const Control& control, float width) {
  const bool pressed = ImGui::InvisibleButton("", {ImMax(width, 1.0F), ImGui::GetFrameHeight()});
  const bool hovered = ImGui::IsItemHovered() && !control.disabled;
  const bool filled = control.emphasis != Emphasis::kQuiet;
  ImU32 ground = hovered  ? Colour(Tone::kHover, filled ? 1 : 0.7F)
                 : filled ? Colour(Tone::kControl)
                          : 0;
  if (control.on) ground = Colour(Tone::kAccent, hovered ? 0.26F : 0.16F);
  if (control.emphasis == Emphasis::kPrimary && !control.disabled) {
    ground = Colour(Tone::kAccent, hovered ? 0.85F : 1);
  }
  const ImRect box = LastItem();
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, ground, Px(5));
  if (control.label.empty() && !control.disabled) ui.Note(control.hint, box);
  return pressed && !control.disabled;
}

void DrawFace(Ui& ui, const Control& control, ImRect box, Tone tone) {
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, control.disabled ? 0.4F : 1.0F);
  const float middle = box.GetCenter().y;
  const bool beside_label = tone == Tone::kText && !control.label.empty();
  const ImU32 icon_colour = Colour(beside_label ? Tone::kDim : tone);
  if (control.label.empty()) {
    IconAt(box.GetCenter(), control.icon, icon_colour);
  } else {
    box.Expand({-Px(9), 0});
    if (control.icon != nullptr) {
      IconAt({box.Min.x + Px(7), middle}, control.icon, icon_colour);
      box.Min.x += Px(kIconWidth);
    }
    if (control.trailing != nullptr) {
      IconAt({box.Max.x - Px(5), middle}, control.trailing, icon_colour, 16);
      box.Max.x -= Px(16);
    }
    TextIn(ui, box, control.label, {tone});
  }
  ImGui::PopStyleVar();
}

}  // namespace

float ButtonWidth(const Control& control) {
  if (control.label.empty()) return ImGui::GetFrameHeight();
  const float width = TextWidth(control.label) + 2 * Px(9) +
                      (control.icon != nullptr ? Px(kIconWidth) : 0) +
                      (control.trailing != nullptr ? Px(16) : 0);
  return control.widest > 0 ? ImMin(width, control.widest) : width;
}

bool Button(Ui& ui, const Control& control) {
  const ScopedId id(NameOf(control));
  const bool pressed = Press(ui, control, ButtonWidth(control));
  const bool primary = control.emphasis == Emphasis::kPrimary && !control.disabled;
  DrawFace(ui, control, LastItem(),
           primary      ? Tone::kOnAccent
           : control.on ? Tone::kAccent
                        : Tone::kText);
  Hint(ui, control.hint.empty() && !control.keys.empty() ? control.label : control.hint,
       control.keys);
  return pressed;
}

bool ListRow(Ui& ui, const Control& control) {
  const ScopedId id(NameOf(control));
  const bool pressed = Press(ui, control, ImGui::GetContentRegionAvail().x);
  ImRect box = LastItem();
  TextIn(ui, {box.Min, box.Max - Px(9, 0)}, control.keys, {Tone::kDim, Face::kSmall, 1});
  box.Max.x -= TextWidth(control.keys);
  DrawFace(ui, control, box, Tone::kText);
  Hint(ui, control.hint);
  return pressed;
}

bool MenuItem(Ui& ui, Control control) {
  if (control.on) control.trailing = kIconCheck;
  control.on = false;
  const bool pressed = ListRow(ui, control);
  if (pressed) ImGui::CloseCurrentPopup();
  return pressed;
}

void MenuHeading(Ui& ui, std::string_view text) {
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + Px(9));
  Heading(ui, text);
}

void Menu(Ui& ui, const Control& control, const std::function<void()>& items) {
  const ScopedId id(control.hint.empty() ? control.label : control.hint);
  Control button = control;
  if (button.hint.empty()) button.keys = "";
  if (Button(ui, button)) ImGui::OpenPopup("menu");
  if (!ImGui::IsPopupOpen("menu")) return;
  const ImRect box = LastItem();
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool leftward = box.Min.x + Px(290) > screen.x;
  const bool upward = box.Min.y > screen.y * 0.6F;
  ImGui::SetNextWindowPos(
      {leftward ? box.Max.x : box.Min.x, upward ? box.Min.y - Px(4) : box.Max.y + Px(4)},
      ImGuiCond_Always, {leftward ? 1.0F : 0.0F, upward ? 1.0F : 0.0F});
  PopupMenu("menu", items);
}

void PopupMenu(const char* id, const std::function<void()>& items) {
  ImGui::SetNextWindowSizeConstraints({Px(290), 0}, {Px(290), ImGui::GetIO().DisplaySize.y * 0.6F});
  if (!ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Px(2, 1));
  items();
  ImGui::PopStyleVar();
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void SameLineRight(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       ImMax(0.0F, ImGui::GetContentRegionAvail().x - width));
}

bool TextBox(Ui& ui, const char* name, std::string& text, const char* placeholder, float width) {
  const ScopedId id(name);
  ImGui::SetNextItemWidth(width);
  const bool entered =
      ImGui::InputTextWithHint("##text", placeholder, &text, ImGuiInputTextFlags_EnterReturnsTrue);
  ui.Note(name, LastItem(), "box");
  return entered;
}

std::optional<SliderMove> Slider(Ui& ui, std::string_view name, float width, float value, float low,
                                 float high, float rest) {
  const ScopedId id(name);
  const float radius = Px(7);
  ImGui::InvisibleButton("slider", {ImMax(width, 3 * radius), ImGui::GetFrameHeight()});
  ImRect track = LastItem();
  ui.Note(name, track, "slider");
  track.Expand({-radius, 0});
  std::optional<SliderMove> move;
  if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
    const float held =
        ImLerp(low, high, ImSaturate((ImGui::GetMousePos().x - track.Min.x) / track.GetWidth()));
    move = {held, ImGui::IsItemDeactivated()};
  }
  const auto at = [&](float position) {
    return ImVec2(ImLerp(track.Min.x, track.Max.x, (position - low) / (high - low)),
                  track.GetCenter().y);
  };
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const ImVec2 thickness = Px(0, 2);
  draw.AddRectFilled(at(low) - thickness, at(high) + thickness, Colour(Tone::kHover), Px(2));
  const bool centred = rest > low;
  if (centred) draw.AddRectFilled(at(rest) - Px(1, 6), at(rest) + Px(1, 6), Colour(Tone::kHover));
  const Tone tone = !centred || value == rest ? Tone::kDim
                    : value < rest            ? Tone::kUnlike
                                              : Tone::kAccent;
  draw.AddRectFilled(at(ImMin(rest, value)) - thickness, at(ImMax(rest, value)) + thickness,
                     Colour(tone), Px(2));
  const bool touched = ImGui::IsItemHovered() || ImGui::IsItemActive();
  draw.AddCircleFilled(at(value), touched ? radius : radius - Px(1), Colour(tone));
  return move;
}

void ProgressBar(const ImRect& box, std::optional<double> fraction, Tone tone) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(box.Min, box.Max, Colour(Tone::kHover), box.GetHeight());
  const float end = ImLerp(box.Min.x, box.Max.x, static_cast<float>(fraction.value_or(0)));
  draw.AddRectFilled(box.Min, {ImMax(end, box.Min.x + box.GetHeight()), box.Max.y}, Colour(tone),
                     box.GetHeight());
}

}  // namespace akin
