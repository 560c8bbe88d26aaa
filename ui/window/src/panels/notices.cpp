#include "panels/notices.h"

#include <ranges>

#include "actions/edit_actions.h"
#include "actions/search_actions.h"
#include "actions/view_actions.h"
#include "retrieval/base/text.h"
#include "widgets/panes.h"

namespace akin {
namespace {

constexpr double kSecondsShown = 6;

struct Message {
  std::string_view text;
  bool is_error = false;
  Control remedy;
  bool closes = false;

  float ButtonsWidth() const {
    return (remedy.label.empty() ? 0 : ButtonWidth(remedy) + Px(4)) + (closes ? Px(32) : 0);
  }

  ImVec2 SizeWithin(float width) const {
    const float margins = Px(38 + 16) + ButtonsWidth();
    const ImVec2 text_size = ImGui::CalcTextSize(text.data(), text.data() + text.size(), false,
                                                 ImMax(width - margins, Px(40)));
    return {text_size.x + margins + 1, text_size.y + Px(24)};
  }

  enum class Press { kNone, kRemedy, kClose };

  Press Draw(Ui& ui, ImRect box) const {
    IconAt(CutLeft(box, Px(38)).GetCenter(), is_error ? kIconError : kIconInfo,
           Colour(is_error ? Tone::kError : Tone::kAccent));
    const ImRect buttons = CutRight(box, ButtonsWidth() + Px(4));
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, box.Min + Px(0, 12), Colour(Tone::kText),
                                        text.data(), text.data() + text.size(),
                                        box.GetWidth() - Px(12));
    ui.Note(text, box, is_error ? "error" : "notice");
    ImGui::SetCursorScreenPos(
        ImFloor({buttons.Min.x, buttons.GetCenter().y - ImGui::GetFrameHeight() / 2}));
    Press press = Press::kNone;
    if (!remedy.label.empty()) {
      if (Button(ui, remedy)) press = Press::kRemedy;
      ImGui::SameLine(0, Px(4));
    }
    if (closes && Button(ui, {.icon = kIconClose, .hint = "Dismiss"})) press = Press::kClose;
    ImGui::Dummy({0, 0});
    return press;
  }
};

}  // namespace

void NoticeStack::Draw(Ui& ui, const ImRect& area) {
  float bottom = area.Max.y - Px(14);
  for (const Notice& notice : ui.state.notices | std::views::reverse) {
    const Message message{notice.text,
                          notice.is_error,
                          {.label = notice.offers_undo ? "Undo" : "", .on = true},
                          /*closes=*/true};
    const ImVec2 size = message.SizeWithin(ImMin(area.GetWidth() - Px(28), Px(680)));
    const ImVec2 corner = ImFloor({area.GetCenter().x - size.x / 2, bottom - size.y});
    bottom = corner.y - Px(6);
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, Colour(Tone::kRaised));
    ImGui::PushStyleColor(ImGuiCol_Border,
                          Colour(notice.is_error ? Tone::kError : Tone::kDim, 0.6F));
    const auto place = std::to_string(&notice - ui.state.notices.data());
    ImGui::Begin(("notice " + place).c_str(), nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleColor(2);
    const Message::Press press = message.Draw(ui, {corner, corner + size});
    const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    ImGui::End();
    if (press == Message::Press::kRemedy) ui.Emit(UndoLast{});
    if (press == Message::Press::kClose) ui.Emit(DismissNotice{notice.id});
    if (notice.is_error) continue;
    if (std::exchange(timed_, notice.id) != notice.id || hovered) since_ = ImGui::GetTime();
    const double left = since_ + kSecondsShown - ImGui::GetTime();
    left > 0 ? ui.WakeIn(left) : ui.Emit(DismissNotice{notice.id});
  }
}

void DrawFailure(Ui& ui, ImRect& area) {
  const LibraryState& library = ui.library();
  const bool of_search = library.catalog.error().empty();
  const std::string text =
      Printable(of_search ? library.next_listing.error() : library.catalog.error());
  if (text.empty()) return;
  const Message message{text,
                        /*is_error=*/true,
                        {.label = of_search && library.history().position() > 0 ? "Go back" : "",
                         .emphasis = Emphasis::kFilled}};
  const ImRect box = CutTop(area, message.SizeWithin(area.GetWidth()).y);
  Pane("failure", box, {Tone::kStage}, [&] {
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, Colour(Tone::kError, 0.14F));
    if (message.Draw(ui, box) == Message::Press::kRemedy) ui.Emit(WalkHistory{.forward = false});
  });
}

}  // namespace akin
