#pragma once

#include <string>

#include "app/action.h"
#include "retrieval/store/fields.h"

namespace akin {

// Sets a field on the selected images; an empty value clears it.
struct LabelSelection {
  std::string field;
  std::string value;
  void ApplyTo(App& app) const;
};

struct RepeatLabel {
  void ApplyTo(App& app) const;
};

// Searches, labels and lessons share one line of undo, in the order in which they were made.
struct UndoLast {
  void ApplyTo(App& app) const;
};

struct RedoLast {
  void ApplyTo(App& app) const;
};

// Lets a committed edit be undone.
void RememberEdit(App& app, std::string what, const Edit& edit);

}  // namespace akin
