#pragma once

#include <string>

#include "widgets/ui.h"

namespace akin {

// The filter, with completion. Up and down choose an offer, Tab takes it, and Enter applies.
class FilterBox {
 public:
  void Draw(Ui& ui, float width);

 private:
  int OnEdit(ImGuiInputTextCallbackData& data);
  void Take(Ui& ui, const FilterOffer& offer);
  void Submit(Ui& ui, const FilterOffers& offers);
  void DrawOffers(Ui& ui, const ImRect& box, const FilterOffers& offers);

  std::string text_;
  std::optional<std::string> replacement_;  // For the text, once the box has the keyboard.
  int chosen_ = -1;                         // Among the offers; below 0 for none.
  bool wants_offer_ = false;                // Tab and Enter wait for the offers that fit the text.
  bool wants_submit_ = false;
  bool editing_ = false;
};

}  // namespace akin
