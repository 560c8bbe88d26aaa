#include "widgets/text.h"

namespace akin {
namespace {

void TextOfHeight(Ui& ui, std::string_view text, const TextStyle& style, float width, float least) {
  const ScopedFont font(style.face);
  if (width == 0) width = ImMin(TextWidth(text), ImGui::GetContentRegionAvail().x);
  ImGui::Dummy({width, ImMax(ImGui::GetFontSize(), least)});
  TextIn(ui, LastItem(), text, style);
}

}  // namespace

float TextWidth(std::string_view text) {
  return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void TextIn(Ui& ui, const ImRect& box, std::string_view text, const TextStyle& style) {
  constexpr std::size_t kLongestLine = 1000;
  text = text.substr(0, ImMin(text.find('\n'), kLongestLine));
  if (text.empty() || box.GetWidth() <= 0 || !ImGui::IsRectVisible(box.Min, box.Max)) return;
  const ScopedFont font(style.face);
  const ImVec2 size(TextWidth(text), ImGui::GetFontSize());
  const ImVec2 at = ImFloor({box.Min.x + ImMax(0.0F, box.GetWidth() - size.x) * style.align,
                             box.GetCenter().y - size.y / 2});
  const ImVec2 end(ImMin(box.Max.x, at.x + size.x) + 1, at.y + size.y + 1);
  // ImGui applies the style's alpha once more.
  ImGui::PushStyleColor(ImGuiCol_Text, Colour(style.tone, 1 / ImGui::GetStyle().Alpha));
  ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), at, end, end.x, text.data(),
                            text.data() + text.size(), &size);
  ImGui::PopStyleColor();
  ui.Note(text, {at, end});
}

void IconAt(ImVec2 centre, const char* icon, ImU32 colour, float points) {
  const float size = Px(points);
  ImGui::GetWindowDrawList()->AddText(ImGui::GetIO().Fonts->Fonts[0], size,
                                      ImFloor(centre - ImVec2(size - 1, size - 1) / 2), colour,
                                      icon);
}

void Text(Ui& ui, std::string_view text, const TextStyle& style, float width) {
  TextOfHeight(ui, text, style, width, 0);
}

void TextBeside(Ui& ui, std::string_view text, const TextStyle& style, float width) {
  TextOfHeight(ui, text, style, width, ImGui::GetFrameHeight());
}

void Paragraph(Ui& ui, std::string_view text, const TextStyle& style) {
  if (text.empty()) return;
  const ScopedFont font(style.face);
  const float spare = ImGui::GetContentRegionAvail().x - TextWidth(text);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImFloor(ImMax(0.0F, spare) * style.align));
  ImGui::PushStyleColor(ImGuiCol_Text, Colour(style.tone));
  ImGui::PushTextWrapPos(0);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
  ui.Note(text, LastItem());
}

void Heading(Ui& ui, std::string_view text) { TextBeside(ui, text, {Tone::kDim, Face::kHeading}); }

bool PointerRests(Ui& ui) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown()) {
    return false;
  }
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled | ImGuiHoveredFlags_DelayNormal)) {
    return true;
  }
  ui.WakeIn(0.1);
  return false;
}

void Hint(Ui& ui, std::string_view text, std::string_view keys) {
  if (text.empty() || !PointerRests(ui) || !ImGui::BeginTooltip()) return;
  ImGui::PushTextWrapPos(Px(380));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  if (!keys.empty()) {
    ImGui::SameLine(0, Px(12));
    Text(ui, keys, {Tone::kDim}, TextWidth(keys));
  }
  ImGui::EndTooltip();
}

}  // namespace akin
