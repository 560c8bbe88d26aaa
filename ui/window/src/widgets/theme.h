#pragma once

#include <imgui.h>

#include <cstdint>

namespace akin {

// Like and unlike are blue and orange, which colour-blind eyes tell apart, and differ in sign too.
enum class Tone {
  kStage,
  kPane,
  kRaised,
  kControl,
  kHover,
  kLine,
  kText,
  kDim,
  kAccent,
  kOnAccent,
  kUnlike,
  kRegion,
  kError,
};

ImU32 Colour(Tone tone, float alpha = 1);

// For a field's values, by their code; 0, for no value, is grey.
ImU32 CategoryColour(std::uint32_t code);
// Viridis, from 0 to 1.
ImU32 RampColour(float position);

// Points in pixels, whole.
float Px(float points);
inline ImVec2 Px(float x, float y) { return {Px(x), Px(y)}; }

// Once for a context.
void LoadFonts();
// Before each frame.
void ApplyTheme(bool light, float scale);

enum class Face { kBody, kSmall, kStrong, kHeading, kTitle, kHuge };

class ScopedFont {
 public:
  explicit ScopedFont(Face face);
  ~ScopedFont() { ImGui::PopFont(); }
  ScopedFont(const ScopedFont&) = delete;
  ScopedFont& operator=(const ScopedFont&) = delete;
};

}  // namespace akin
