#pragma once

#include <string>
#include <vector>

#include "triage/tidy_state.h"

namespace akin {

struct App;

struct ChooseAmongCopies {
  CopyChoices choices;
  void ApplyTo(App& app) const;
};

struct SetHidden {
  std::vector<HiddenCopy> copies;
  bool hidden = true;
  void ApplyTo(App& app) const;
};

struct TickClass {
  std::string name;
  void ApplyTo(App& app) const;
};

// With one class ticked, this renames it.
struct MergeTicked {
  std::string into;
  void ApplyTo(App& app) const;
};

void RefreshCopies(App& app);
// A search for copies can take minutes, so it ends when its page is left.
void StopFindingCopies(App& app);
void RefreshMerging(App& app);

}  // namespace akin
