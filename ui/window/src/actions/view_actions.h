#pragma once

#include <optional>
#include <string>

#include "app/action.h"
#include "app/window_state.h"

namespace akin {

struct ShowStage {
  Stage stage = Stage::kGrid;
  void ApplyTo(App& app) const;
};

struct ViewImage {
  Result image;
  void ApplyTo(App& app) const;
};

// Opens the viewer on the image in the details, or closes it.
struct ToggleViewer {
  void ApplyTo(App& app) const;
};

// Up to four selected images side by side; or the query beside a single one.
struct CompareImages {
  void ApplyTo(App& app) const;
};

// Leaves the innermost thing: the viewer, the workbench, the selection, the lasso, a message.
struct BackOut {
  void ApplyTo(App& app) const;
};

struct UseTool {
  enum class Tool { kHand, kBox, kBrush };
  Tool tool = Tool::kBox;
  void ApplyTo(App& app) const;
};

struct ShowField {
  std::string field;
  void ApplyTo(App& app) const;
};

struct ColourMapByConcept {
  std::string concept_name;
  void ApplyTo(App& app) const;
};

struct SetLooks {
  Looks looks;
  void ApplyTo(App& app) const;
};

struct ToggleLook {
  bool Looks::* look = nullptr;
  void ApplyTo(App& app) const;
};

struct ScaleLook {
  float Looks::* look = nullptr;
  float factor = 1;
  void ApplyTo(App& app) const;
};

// kNone closes the one that is open.
struct ShowDialog {
  Dialog dialog = Dialog::kNone;
  std::string concept_name;
  void ApplyTo(App& app) const;
};

struct DismissNotice {
  int id = 0;
  void ApplyTo(App& app) const;
};

}  // namespace akin
