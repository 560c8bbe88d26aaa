#include "app/library_state.h"

namespace akin {

std::string LibraryState::ShownField() const {
  for (const std::string& field : {session.shown_field, {"label"}, {"folder"}}) {
    if (catalog->HasField(field)) return field;
  }
  return "path";
}

std::optional<SpecimenId> LibraryState::FocusedSpecimen() const {
  return pointed && listing->Lists(*pointed) ? pointed : selection.cursor();
}

std::string LibraryState::FocusedImage() const {
  const auto specimen = FocusedSpecimen();
  return specimen ? listing->NameOf(*specimen) : query.image;
}

std::vector<Result> LibraryState::ViewedImages() const {
  std::vector<Result> images = viewer.pinned;
  if (viewer.follows_cursor && selection.cursor())
    images.push_back(listing->ResultOf(*selection.cursor()));
  return images;
}

std::optional<Rect> LibraryState::PartOf(const Mark& mark) const {
  const auto found = marked_parts.find(mark.image);
  return mark.point && found != marked_parts.end() ? found->second : std::nullopt;
}

}  // namespace akin
