#include "widgets/theme.h"

#include <imgui_internal.h>
#include <implot.h>

#include <array>
#include <cmath>
#include <span>

#include "platform/embedded.h"

namespace akin {
namespace {

constexpr float kBodySize = 16;

struct ToneEntry {
  ImGuiCol slot;  // The style holds the palette, so that nothing else has to.
  std::uint32_t dark;
  std::uint32_t light;
};

// In the order of Tone.
constexpr auto kTones = std::to_array<ToneEntry>({
    {ImGuiCol_TableRowBg, 0x141517, 0xeceef0},
    {ImGuiCol_WindowBg, 0x1d1e21, 0xfafafb},
    {ImGuiCol_PopupBg, 0x26282c, 0xffffff},
    {ImGuiCol_FrameBg, 0x303338, 0xe6e8eb},
    {ImGuiCol_FrameBgHovered, 0x3c4046, 0xd8dbe0},
    {ImGuiCol_Border, 0x34363b, 0xd5d8dc},
    {ImGuiCol_Text, 0xe8e9eb, 0x1b1d21},
    {ImGuiCol_TextDisabled, 0x9ca1a9, 0x5f656e},
    {ImGuiCol_CheckMark, 0x5aa9ff, 0x0b66c8},
    {ImGuiCol_TableRowBgAlt, 0x0b1420, 0xffffff},
    {ImGuiCol_PlotHistogram, 0xf0a030, 0xb35f00},
    {ImGuiCol_PlotHistogramHovered, 0xffe94a, 0xffe94a},
    {ImGuiCol_PlotLinesHovered, 0xff8577, 0xbd2c1c},
});

constexpr ImU32 FromHex(std::uint32_t rgb) {
  return IM_COL32(rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255);
}

void AddFont(std::span<const unsigned char> file, bool merges) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merges;
  // The icons stand on the baseline, and are to fill the line.
  if (merges) config.GlyphOffset.y = 0.2F * kBodySize;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(file.data()),
                                             static_cast<int>(file.size()), kBodySize, &config);
}

}  // namespace

ImU32 Colour(Tone tone, float alpha) {
  return ImGui::GetColorU32(kTones[static_cast<std::size_t>(tone)].slot, alpha);
}

ImU32 CategoryColour(std::uint32_t code) {
  // Okabe and Ito's, then Paul Tol's: both made for colour-blind readers.
  constexpr auto kPalette = std::to_array<std::uint32_t>(
      {0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7, 0xd8cc2a, 0xd55e00, 0x0072b2, 0x8877dd, 0x44bb99,
       0xee8866, 0xaa4499, 0x999933, 0x99ddff, 0xcc6677, 0x228833, 0xffaabb, 0xbbcc33, 0xa0704a});
  return FromHex(code == 0 ? 0x80858c : kPalette[(code - 1) % kPalette.size()]);
}

ImU32 RampColour(float position) {
  // Its darkest end would vanish on the dark theme.
  return ImGui::ColorConvertFloat4ToU32(
      ImPlot::SampleColormap(0.12F + 0.88F * position, ImPlotColormap_Viridis));
}

float Px(float points) { return std::round(points * ImGui::GetStyle().FontScaleDpi); }

void LoadFonts() {
  for (const auto letters : {EmbeddedRegularFont(), EmbeddedStrongFont()}) {
    AddFont(letters, /*merges=*/false);
    AddFont(EmbeddedIconFont(), /*merges=*/true);
  }
}

void ApplyTheme(bool light, float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.FontSizeBase = kBodySize;
  style.FontScaleDpi = scale;
  for (const ToneEntry& tone : kTones) {
    style.Colors[tone.slot] = ImColor(FromHex(light ? tone.light : tone.dark));
  }
  const auto paint = [&](std::initializer_list<ImGuiCol> slots, Tone tone, float alpha = 1) {
    for (const ImGuiCol slot : slots) style.Colors[slot] = ImColor(Colour(tone, alpha));
  };
  paint({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavCursor}, Tone::kPane, 0);
  paint({ImGuiCol_FrameBgActive}, Tone::kHover);
  paint({ImGuiCol_ScrollbarGrab}, Tone::kDim, 0.35F);
  paint({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, Tone::kDim, 0.7F);
  paint({ImGuiCol_Separator}, Tone::kLine);
  paint({ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive}, Tone::kAccent);
  paint({ImGuiCol_TextSelectedBg}, Tone::kAccent, 0.4F);
  paint({ImGuiCol_InputTextCursor}, Tone::kText);
  style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, light ? 0.25F : 0.55F};

  style.WindowPadding = Px(8, 8);
  style.FramePadding = Px(8, 6);
  style.ItemSpacing = Px(6, 6);
  style.FrameRounding = Px(5);
  style.PopupRounding = style.WindowRounding = Px(8);
  style.ScrollbarSize = Px(11);
  style.ScrollbarRounding = Px(6);
  style.GrabMinSize = Px(28);
  style.HoverDelayNormal = 0.45F;
}

ScopedFont::ScopedFont(Face face) {
  constexpr auto kSizes = std::to_array<float>({kBodySize, 14.5F, kBodySize, 14.5F, 21, 46});
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[face >= Face::kStrong ? 1 : 0],
                  kSizes[static_cast<std::size_t>(face)]);
}

}  // namespace akin
