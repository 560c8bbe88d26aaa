#include "panels/filter_box.h"

#include <imgui_stdlib.h>

#include <algorithm>

#include "actions/search_actions.h"
#include "panels/commands.h"

namespace akin {

int FilterBox::OnEdit(ImGuiInputTextCallbackData& data) {
  if (data.EventFlag == ImGuiInputTextFlags_CallbackCompletion) wants_offer_ = true;
  if (data.EventFlag == ImGuiInputTextFlags_CallbackHistory) {
    chosen_ += data.EventKey == ImGuiKey_DownArrow ? 1 : -1;
  }
  if (const auto text = std::exchange(replacement_, std::nullopt)) {
    data.DeleteChars(0, data.BufTextLen);
    data.InsertChars(0, text->c_str());
  }
  return 0;
}

void FilterBox::Take(Ui& ui, const FilterOffer& offer) {
  if (!offer.finished) {
    replacement_ = offer.filter;
    return;
  }
  ImGui::ClearActiveID();
  editing_ = false;
  ui.Emit(SetFilter{offer.filter});
}

void FilterBox::Submit(Ui& ui, const FilterOffers& offers) {
  if (chosen_ >= 0) return Take(ui, offers.offers[chosen_]);
  Take(ui, {.filter = text_, .finished = true});
}

void FilterBox::DrawOffers(Ui& ui, const ImRect& box, const FilterOffers& offers) {
  if (offers.offers.empty()) return;
  ImGui::SetNextWindowPos(box.GetBL() + Px(0, 4));
  ImGui::SetNextWindowSize(
      {box.GetWidth(), offers.offers.size() * ImGui::GetFrameHeight() + Px(16)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, Colour(Tone::kRaised));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::Begin("offers", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  for (int i = 0; i < std::ssize(offers.offers); ++i) {
    const FilterOffer& offer = offers.offers[i];
    ListRow(ui, {.label = offer.finished ? offer.test : offer.test + "…", .on = i == chosen_});
    // On the press, because by the release the box has lost the keyboard and this list has gone.
    if (ImGui::IsMouseClicked(0) && LastItem().Contains(ImGui::GetMousePos())) Take(ui, offer);
  }
  ImGui::End();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void FilterBox::Draw(Ui& ui, float width) {
  const LibraryState& library = ui.library();
  if (!editing_ && !replacement_) text_ = library.query.where;
  const ImRect box(ImGui::GetCursorScreenPos(),
                   ImGui::GetCursorScreenPos() + ImVec2(width, ImGui::GetFrameHeight()));
  const bool clearable = !library.query.where.empty();
  if (KeysPressed(ui, KeyCommand::kFilter) || (replacement_ && !ImGui::IsAnyMouseDown() &&
                                               ImGui::GetActiveID() != ImGui::GetID("##filter"))) {
    ImGui::SetKeyboardFocusHere();
  }
  if (replacement_) ui.WakeIn(0);
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, Colour(Tone::kControl), Px(5));
  ImGui::SetNextItemWidth(width - (clearable ? box.GetHeight() : 0));
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, Px(30));
  const bool entered = ImGui::InputTextWithHint(
      "##filter", "Filter by label, field or file name", &text_,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
          ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory,
      [](ImGuiInputTextCallbackData* data) {
        return static_cast<FilterBox*>(data->UserData)->OnEdit(*data);
      },
      this);
  ImGui::PopStyleVar();
  ui.Note("Filter", box, "box");
  const bool active = ImGui::IsItemActive();
  if (ImGui::IsItemEdited() || ImGui::IsItemActivated()) chosen_ = -1;
  IconAt(box.Min + ImVec2(Px(16), box.GetHeight() / 2), kIconFilter,
         Colour(clearable ? Tone::kAccent : Tone::kDim));
  wants_submit_ = wants_submit_ || entered;
  const bool was_editing = std::exchange(editing_, active || wants_submit_);

  const FilterOffers& offers = *library.offers;
  const bool fresh = library.offers.arrived() && offers.typed == text_;
  chosen_ = std::clamp(chosen_, -1, static_cast<int>(offers.offers.size()) - 1);
  if (fresh && chosen_ < 0 && !offers.offers.empty() && (offers.mere_words || wants_offer_)) {
    chosen_ = 0;
  }
  if (was_editing) DrawOffers(ui, box, offers);
  if (fresh || !library.offers.error().empty()) {
    if (std::exchange(wants_offer_, false) && chosen_ >= 0)
      replacement_ = offers.offers[chosen_].filter;
    if (std::exchange(wants_submit_, false)) Submit(ui, offers);
  }
  const auto typed = editing_ ? std::optional(text_) : std::nullopt;
  if (typed != library.typed_filter) ui.Emit(TypeFilter{typed});

  if (!clearable) return;
  ImGui::SameLine(0, 0);
  if (Button(ui, {.icon = kIconClose, .hint = "Remove the filter"})) ui.Emit(SetFilter{});
}

}  // namespace akin
