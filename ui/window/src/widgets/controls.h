#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "widgets/text.h"

namespace akin {

enum class Emphasis { kQuiet, kFilled, kPrimary };

// A button, a row of a list or an item of a menu.
struct Control {
  const char* icon = nullptr;
  std::string_view label;
  std::string_view hint;  // Also names a button that has only an icon.
  std::string_view keys;
  const char* trailing = nullptr;  // An icon after the label.
  Emphasis emphasis = Emphasis::kQuiet;
  bool on = false;
  bool disabled = false;
  float widest = 0;  // In pixels; 0 for no limit.
};

float ButtonWidth(const Control& control);
bool Button(Ui& ui, const Control& control);

// As wide as its list. `keys` stands at its right end.
bool ListRow(Ui& ui, const Control& control);
// The same, and it closes its menu. One that is `on` has a tick.
bool MenuItem(Ui& ui, Control control);
void MenuHeading(Ui& ui, std::string_view text);

// A button that opens a menu, which `items` draws.
void Menu(Ui& ui, const Control& control, const std::function<void()>& items);
// The menu that ImGui::OpenPopup opened with this id.
void PopupMenu(const char* id, const std::function<void()>& items);

// Continues the line so that something this wide ends at the right edge, if there is room.
void SameLineRight(float width);

// True when Enter is pressed in it.
bool TextBox(Ui& ui, const char* name, std::string& text, const char* placeholder = "",
             float width = -1);

struct SliderMove {
  float value = 0;
  bool released = false;
};

// The track fills from `rest` to the value.
std::optional<SliderMove> Slider(Ui& ui, std::string_view name, float width, float value, float low,
                                 float high, float rest);

void ProgressBar(const ImRect& box, std::optional<double> fraction, Tone tone);

}  // namespace akin
