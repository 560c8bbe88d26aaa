#pragma once

#include <optional>
#include <vector>

#include "app/listing.h"

namespace akin {

// Images chosen in the grid. They are held by identity, so no sort can change which they are, and
// only while the grid lists them, so no action reaches one that is hidden.
class GridSelection {
 public:
  bool Has(SpecimenId specimen) const;
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::optional<SpecimenId> cursor() const { return cursor_; }

  // Whether images are being gathered, so that a click adds one instead of searching.
  bool gathering() const { return gathering_ && !empty(); }

  std::vector<SpecimenId> InOrder(const Listing& listing) const;
  std::vector<Result> Results(const Listing& listing, std::size_t most = SIZE_MAX) const;

  void Only(SpecimenId specimen);
  void Toggle(SpecimenId specimen);
  // Selects from the image chosen last to this one, in place of the last such range.
  void ExtendTo(SpecimenId specimen, const Listing& listing);
  void All(const Listing& listing);
  void MoveCursor(SpecimenId specimen) { cursor_ = anchor_ = specimen; }

  void KeepListed(const Listing& listing);

 private:
  void Set(SpecimenId specimen, bool chosen);
  void SetRange(SpecimenId from, SpecimenId to, const Listing& listing, bool chosen);

  std::vector<bool> chosen_;  // By Slot.
  std::size_t size_ = 0;
  std::optional<SpecimenId> cursor_;
  std::optional<SpecimenId> anchor_;
  bool gathering_ = false;
};

}  // namespace akin
