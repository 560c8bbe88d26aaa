#include "app/grid_selection.h"

#include <algorithm>

namespace akin {

bool GridSelection::Has(SpecimenId specimen) const {
  return Slot(specimen) < chosen_.size() && chosen_[Slot(specimen)];
}

std::vector<SpecimenId> GridSelection::InOrder(const Listing& listing) const {
  std::vector<SpecimenId> specimens;
  std::ranges::copy_if(listing.specimens, std::back_inserter(specimens),
                       [this](SpecimenId specimen) { return Has(specimen); });
  return specimens;
}

std::vector<Result> GridSelection::Results(const Listing& listing, std::size_t most) const {
  std::vector<Result> results;
  for (const SpecimenId specimen : listing.specimens) {
    if (results.size() == std::min(most, size_)) break;
    if (Has(specimen)) results.push_back(listing.ResultOf(specimen));
  }
  return results;
}

void GridSelection::Set(SpecimenId specimen, bool chosen) {
  if (Has(specimen) == chosen) return;
  chosen_.resize(std::max(chosen_.size(), Slot(specimen) + 1));
  chosen_[Slot(specimen)] = chosen;
  chosen ? ++size_ : --size_;
}

void GridSelection::SetRange(SpecimenId from, SpecimenId to, const Listing& listing, bool chosen) {
  const std::size_t a = *listing.PositionOf(from);
  const std::size_t b = *listing.PositionOf(to);
  for (std::size_t i = std::min(a, b); i <= std::max(a, b); ++i) Set(listing.specimens[i], chosen);
}

void GridSelection::Only(SpecimenId specimen) {
  *this = {};
  Set(specimen, true);
  MoveCursor(specimen);
}

void GridSelection::Toggle(SpecimenId specimen) {
  Set(specimen, !Has(specimen));
  MoveCursor(specimen);
  gathering_ = true;
}

void GridSelection::ExtendTo(SpecimenId specimen, const Listing& listing) {
  if (!anchor_ || !cursor_) MoveCursor(specimen);
  SetRange(*anchor_, *cursor_, listing, false);
  SetRange(*anchor_, specimen, listing, true);
  cursor_ = specimen;
  gathering_ = true;
}

void GridSelection::All(const Listing& listing) {
  for (const SpecimenId specimen : listing.specimens) Set(specimen, true);
  gathering_ = true;
}

void GridSelection::KeepListed(const Listing& listing) {
  for (std::size_t slot = 0; slot < chosen_.size(); ++slot) {
    const auto specimen = static_cast<SpecimenId>(slot);
    if (chosen_[slot] && !listing.PositionOf(specimen)) Set(specimen, false);
  }
  if (cursor_ && !listing.PositionOf(*cursor_)) cursor_.reset();
  if (anchor_ && !listing.PositionOf(*anchor_)) anchor_ = cursor_;
}

}  // namespace akin
