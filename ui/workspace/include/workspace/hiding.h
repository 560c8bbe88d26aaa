#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "workspace/workspace.h"

// A hidden copy stays in the library with its labels, but is left out of searches, the grid and
// training. Hiding is an edit of one field, so it is undone, exported and filtered like any other.

namespace akin {

// Holds the name of the image that was kept. A filter that names this field sees hidden copies.
inline constexpr std::string_view kHiddenField = "hidden_copy_of";

struct HiddenCopy {
  SpecimenId specimen{};
  std::string name;
  std::string original;
};

Edit HideCopies(Workspace& workspace, std::span<const HiddenCopy> copies);
Edit Unhide(Workspace& workspace, std::span<const HiddenCopy> copies);

std::vector<HiddenCopy> ListHidden(Workspace& workspace);

// Whether any image is hidden.
bool HidesCopies(const Library& library);

bool IsHidden(Workspace& workspace, SpecimenId specimen);

// Brings back the copies whose kept image has gone missing, which are now the only ones; and one of
// those that a merge has left hidden in favour of one another.
void UnhideLastCopies(Workspace& workspace);

}  // namespace akin
