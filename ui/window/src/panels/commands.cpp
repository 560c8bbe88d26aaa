#include "panels/commands.h"

#include <algorithm>

#include "actions/concept_actions.h"
#include "actions/edit_actions.h"
#include "actions/file_actions.h"
#include "actions/grid_actions.h"
#include "actions/library_actions.h"
#include "actions/search_actions.h"
#include "actions/view_actions.h"
#include "triage/actions.h"

namespace akin {
namespace {

std::vector<CommandInfo> MakeCommands() {
  using enum KeyCommand;
  using enum CommandInfo::Scope;
  using Tool = UseTool::Tool;
  using Verdict = AnswerQuestion::Verdict;
  const auto with = [](int modifiers, ImGuiKey key) { return modifiers | static_cast<int>(key); };
  const int ctrl = ImGuiMod_Ctrl;
  const int shift = ImGuiMod_Shift;
  const int alt = ImGuiMod_Alt;
  const char* search = "Search";
  const char* label = "Select and label";
  const char* look = "Look closer";
  const char* teach = "Concepts";
  const char* review = "Review";
  const char* window = "Window";
  return {
      {kSearchLike, search, kIconImageSearch, "Find images like this", "Enter", ImGuiKey_Enter,
       kBrowsing, SearchLikeCursor{}},
      {kSearchFile, search, kIconImage, "Search with a file…", "Ctrl+I", with(ctrl, ImGuiKey_I),
       kLibrary, AskForFile{FilePurpose::kQueryImage}},
      {kNewSearch, search, kIconClose, "Clear the search", "Backspace", ImGuiKey_Backspace,
       kBrowsing, SearchLike{}},
      {kLike, search, kIconAdd, "Mark as like", "Y", ImGuiKey_Y, kBrowsing, MarkSelection{true}},
      {kUnlike, search, kIconMinus, "Mark as unlike", "N", ImGuiKey_N, kBrowsing,
       MarkSelection{false}},
      {kBox, search, kIconBox, "Draw a box", "R", ImGuiKey_R, kLibrary, UseTool{Tool::kBox}},
      {kBrush, search, kIconBrush, "Brush a shape", "B", ImGuiKey_B, kLibrary,
       UseTool{Tool::kBrush}},
      {kFilter, search, kIconFilter, "Filter", "Ctrl+F", with(ctrl, ImGuiKey_F), kLibrary},
      {kBack, search, kIconBack, "Previous search", "Alt+←", with(alt, ImGuiKey_LeftArrow),
       kLibrary, WalkHistory{false}},
      {kForward, search, kIconForward, "Next search", "Alt+→", with(alt, ImGuiKey_RightArrow),
       kLibrary, WalkHistory{true}},
      {kSaveSearch, search, kIconSaved, "Save this search…", "Ctrl+S", with(ctrl, ImGuiKey_S),
       kLibrary, ShowDialog{Dialog::kSaveSearch}},

      {kToggle, label, kIconCheck, "Add to the selection", "X", ImGuiKey_X, kBrowsing,
       ToggleAtCursor{}},
      {kSelectAll, label, kIconGrid, "Select all", "Ctrl+A", with(ctrl, ImGuiKey_A), kBrowsing,
       SelectAll{}},
      {kLabel, label, kIconLabel, "Label the selection…", "L", ImGuiKey_L, kBrowsing,
       ShowDialog{Dialog::kLabel}},
      {kRepeatLabel, label, kIconLabel, "Give the last label again", "Shift+L",
       with(shift, ImGuiKey_L), kBrowsing, RepeatLabel{}},
      {kCopyPaths, label, kIconCopy, "Copy the paths", "Ctrl+C", with(ctrl, ImGuiKey_C), kLibrary,
       CopyPaths{}},
      {kUndo, label, kIconUndo, "Undo", "Ctrl+Z", with(ctrl, ImGuiKey_Z), kLibrary, UndoLast{}},
      {kRedo, label, kIconRedo, "Redo", "Ctrl+Shift+Z", with(ctrl | shift, ImGuiKey_Z), kLibrary,
       RedoLast{}},

      {kView, look, kIconView, "View large", "Space", ImGuiKey_Space, kLibrary, ToggleViewer{}},
      {kCompare, look, kIconCompare, "Compare side by side", "C", ImGuiKey_C, kBrowsing,
       CompareImages{}},
      {kHand, look, kIconHand, "Pan", "H", ImGuiKey_H, kLibrary, UseTool{Tool::kHand}},
      {kActualSize, look, kIconFit, "Actual size, or fit", "Z", ImGuiKey_Z, kLibrary},
      {kLarger, look, kIconZoomIn, "Larger tiles, or zoom in", "+", ImGuiKey_Equal, kLibrary},
      {kSmaller, look, kIconZoomOut, "Smaller tiles, or zoom out", "-", ImGuiKey_Minus, kLibrary},
      {kBackOut, look, kIconClose, "Close, or select nothing", "Esc", ImGuiKey_Escape, kLibrary,
       BackOut{}},

      {kNewConcept, teach, kIconAdd, "New concept…", "T", ImGuiKey_T, kLibrary,
       ShowDialog{Dialog::kNewConcept}},
      {kYes, teach, kIconCheck, "Yes, it has the concept", "Y", ImGuiKey_Y, kTeaching,
       AnswerQuestion{Verdict::kYes}},
      {kNo, teach, kIconClose, "No, it has not", "N", ImGuiKey_N, kTeaching,
       AnswerQuestion{Verdict::kNo}},
      {kSkip, teach, kIconSkip, "Skip this one", "S", ImGuiKey_S, kTeaching,
       AnswerQuestion{Verdict::kSkip}},

      {kConfirm, review, kIconCheck, "Confirm the prediction", "Y", ImGuiKey_Y, kReviewing,
       AnswerReview{AnswerReview::Verdict::kConfirm}},
      {kRunnerUp, review, kIconEdit, "Take the runner-up", "N", ImGuiKey_N, kReviewing,
       AnswerReview{AnswerReview::Verdict::kRunnerUp}},
      {kPass, review, kIconSkip, "Leave it for now", "S", ImGuiKey_S, kReviewing,
       AnswerReview{AnswerReview::Verdict::kSkip}},

      {kGrid, window, kIconGrid, "Show the grid", "G", ImGuiKey_G, kLibrary,
       ShowStage{Stage::kGrid}},
      {kMap, window, kIconMap, "Show the map", "M", ImGuiKey_M, kLibrary, ShowStage{Stage::kMap}},
      {kWorkbench, window, kIconConcept, "Show the workbench", "W", ImGuiKey_W, kLibrary,
       ShowStage{Stage::kWorkbench}},
      {kTriage, window, kIconLabel, "Train, review and check labels", "A", ImGuiKey_A, kLibrary,
       ShowStage{Stage::kTriage}},
      {kPanes, window, kIconPanes, "Hide or show the side panes", "P", ImGuiKey_P, kLibrary,
       ToggleLook{&Looks::side_panes}},
      {kOpen, window, kIconFolderOpen, "Open a folder…", "Ctrl+O", with(ctrl, ImGuiKey_O),
       kAnywhere, AskForFile{FilePurpose::kOpenFolder}},
      {kTheme, window, kIconTheme, "Light or dark", "Ctrl+T", with(ctrl, ImGuiKey_T), kAnywhere,
       ToggleLook{&Looks::light}},
      {kZoomIn, window, kIconZoomIn, "Larger text", "Ctrl+=", with(ctrl, ImGuiKey_Equal), kAnywhere,
       ScaleLook{&Looks::zoom, 1.125F}},
      {kZoomOut, window, kIconZoomOut, "Smaller text", "Ctrl+-", with(ctrl, ImGuiKey_Minus),
       kAnywhere, ScaleLook{&Looks::zoom, 1 / 1.125F}},
      {kKeys, window, kIconKeys, "Keys", "F1", ImGuiKey_F1, kAnywhere, ShowDialog{Dialog::kKeys}},
      {kQuit, window, kIconClose, "Quit", "Ctrl+Q", with(ctrl, ImGuiKey_Q), kAnywhere,
       QuitWindow{}},
  };
}

const CommandInfo& InfoOf(KeyCommand command) {
  return *std::ranges::find(AllCommands(), command, &CommandInfo::command);
}

bool InScope(const Ui& ui, CommandInfo::Scope scope) {
  using enum CommandInfo::Scope;
  if (!ui.state.library) return scope == kAnywhere;
  const WorkSession& session = ui.library().session;
  const TriageState& triage = TriageOf(ui.library());
  if (triage.sitting) return false;
  if (scope == kBrowsing) return session.browsing();
  if (scope == kTeaching) return session.stage == Stage::kWorkbench;
  return scope != kReviewing ||
         (session.stage == Stage::kTriage && triage.choices.page == TriagePage::kReview &&
          !ui.library().viewer.open());
}

}  // namespace

std::span<const CommandInfo> AllCommands() {
  static const std::vector<CommandInfo> commands = MakeCommands();
  return commands;
}

bool KeysPressed(const Ui& ui, KeyCommand command) {
  const CommandInfo& info = InfoOf(command);
  // These two signs lie on other keys in each country.
  const ImWchar sign = command == KeyCommand::kLarger ? '+'
                       : command == KeyCommand::kKeys ? '?'
                                                      : 0;
  return ui.keys_free && InScope(ui, info.scope) &&
         (ImGui::IsKeyChordPressed(info.chord) ||
          ImGui::GetIO().InputQueueCharacters.contains(sign));
}

void RunShortcuts(Ui& ui) {
  for (const CommandInfo& info : AllCommands()) {
    if (info.action && KeysPressed(ui, info.command)) ui.Emit(*info.action);
  }
}

Control Describe(KeyCommand command, Control control) {
  const CommandInfo& info = InfoOf(command);
  if (control.icon == nullptr) control.icon = info.icon;
  if (control.hint.empty()) control.hint = info.label;
  control.keys = info.keys;
  return control;
}

bool CommandButton(Ui& ui, KeyCommand command, const Control& control) {
  const bool pressed = Button(ui, Describe(command, control));
  if (const auto& action = InfoOf(command).action; pressed && action) ui.Emit(*action);
  return pressed;
}

void CommandItem(Ui& ui, KeyCommand command, Control control) {
  control = Describe(command, control);
  if (control.label.empty()) control.label = control.hint;
  control.hint = "";
  if (MenuItem(ui, control)) ui.Emit(*InfoOf(command).action);
}

}  // namespace akin
