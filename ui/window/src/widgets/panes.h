#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "widgets/controls.h"

namespace akin {

// Each takes a strip off `area`, and returns it.
ImRect CutTop(ImRect& area, float height);
ImRect CutBottom(ImRect& area, float height);
ImRect CutLeft(ImRect& area, float width);
ImRect CutRight(ImRect& area, float width);

struct PaneStyle {
  std::optional<Tone> ground;
  ImVec2 padding;  // In points.
  bool scrolls = false;
};

// Lays out what `contents` draws inside a box.
void Pane(const char* id, const ImRect& box, const PaneStyle& style,
          const std::function<void()>& contents);

// A pane for one row of buttons.
inline constexpr float kBarHeight = 40;
void Bar(const char* id, const ImRect& box, std::optional<Tone> ground,
         const std::function<void()>& contents);

void Rule(const ImRect& line);

// A line that can be dragged. While it is, returns the pointer's place across it.
std::optional<float> Splitter(Ui& ui, const char* name, const ImRect& line, ImGuiAxis axis);

// Fills the present pane with a few words on what is the matter, and a button for what to do next.
// True when that is pressed.
bool EmptyState(Ui& ui, const char* icon, std::string_view title, std::string_view advice,
                const Control& remedy = {});

}  // namespace akin
