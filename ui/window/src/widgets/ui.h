#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "app/action.h"
#include "app/window_state.h"
#include "widgets/icons.h"
#include "widgets/theme.h"

namespace akin {

class Pictures;

// Something that a person can see, and where: a text, a button by its hint, or `KIND:IMAGE`.
struct Landmark {
  std::string name;
  ImRect box;
  bool raised = false;  // In a menu, a dialog or a message.
};

// What a panel has for one frame: the state to read, and the way to ask for changes.
struct Ui {
  const WindowState& state;
  Pictures& pictures;
  std::vector<Dab>& stroke;                    // The one that is being brushed.
  std::vector<Landmark>* landmarks = nullptr;  // Null unless someone wants them.
  bool keys_free = false;                      // No text box, menu or dialog has the keyboard.
  std::vector<Action> actions;
  double wake_in = std::numeric_limits<double>::infinity();  // Seconds until a frame is due.

  const LibraryState& library() const { return *state.library; }
  const Looks& looks() const { return state.preferences.looks; }

  void Emit(Action action);
  void WakeIn(double seconds) { wake_in = ImMin(wake_in, seconds); }
  void Note(std::string_view name, const ImRect& box, std::string_view kind = "");

  // Moves `value` toward `target`, drawing frames until it is within `close_enough`.
  void Glide(double& value, double target, double close_enough);
};

// Widgets inside take their identity from this, whatever text it is.
class ScopedId {
 public:
  explicit ScopedId(std::string_view text);
  explicit ScopedId(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
  ~ScopedId() { ImGui::PopID(); }
  ScopedId(const ScopedId&) = delete;
  ScopedId& operator=(const ScopedId&) = delete;
};

inline ImRect LastItem() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

}  // namespace akin
