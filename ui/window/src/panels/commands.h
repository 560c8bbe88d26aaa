#pragma once

#include <span>
#include <string>

#include "widgets/controls.h"

namespace akin {

// What the keys do. The buttons, the menus and the sheet of keys all read it from here.
enum class KeyCommand {
  kSearchLike,
  kSearchFile,
  kNewSearch,
  kLike,
  kUnlike,
  kBox,
  kBrush,
  kFilter,
  kBack,
  kForward,
  kSaveSearch,

  kToggle,
  kSelectAll,
  kLabel,
  kRepeatLabel,
  kCopyPaths,
  kUndo,
  kRedo,

  kView,
  kCompare,
  kHand,
  kActualSize,
  kLarger,
  kSmaller,
  kBackOut,

  kNewConcept,
  kYes,
  kNo,
  kSkip,

  kConfirm,
  kRunnerUp,
  kPass,

  kGrid,
  kMap,
  kWorkbench,
  kTriage,
  kPanes,
  kOpen,
  kTheme,
  kZoomIn,
  kZoomOut,
  kKeys,
  kQuit,
};

struct CommandInfo {
  enum class Scope { kAnywhere, kLibrary, kBrowsing, kTeaching, kReviewing };
  KeyCommand command;
  const char* section;
  const char* icon;
  const char* label;
  const char* keys;  // As they are written for people.
  ImGuiKeyChord chord;
  Scope scope;
  std::optional<Action> action;  // None where a panel acts on the key itself.
};

std::span<const CommandInfo> AllCommands();

bool KeysPressed(const Ui& ui, KeyCommand command);
// Emits the actions of those whose keys were pressed.
void RunShortcuts(Ui& ui);

// These emit the command's action when pressed. `control` may give a label, which a button
// otherwise lacks, and a state.
Control Describe(KeyCommand command, Control control = {});
bool CommandButton(Ui& ui, KeyCommand command, const Control& control = {});
void CommandItem(Ui& ui, KeyCommand command, Control control = {});

}  // namespace akin
