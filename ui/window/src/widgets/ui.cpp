#include "widgets/ui.h"

#include <cmath>

namespace akin {

void Ui::Emit(Action action) { actions.push_back(std::move(action)); }

void Ui::Note(std::string_view name, const ImRect& box, std::string_view kind) {
  if (landmarks == nullptr) return;
  const ImGuiWindow& window = *ImGui::GetCurrentWindow();
  if (window.Hidden || !box.Overlaps(window.ClipRect)) return;
  ImRect seen = box;
  seen.ClipWith(window.ClipRect);
  landmarks->push_back({std::string(kind).append(kind.empty() ? "" : ":").append(name), seen,
                        (window.RootWindow->Flags & ImGuiWindowFlags_NoBringToFrontOnFocus) == 0});
}

void Ui::Glide(double& value, double target, double close_enough) {
  constexpr double kSecondsToSettle = 0.045;
  // The first frame after a sleep is long, and must not skip the movement.
  const double elapsed = ImMin(ImGui::GetIO().DeltaTime, 0.03F);
  value += (target - value) * (1 - std::exp(-elapsed / kSecondsToSettle));
  if (std::abs(target - value) <= close_enough) {
    value = target;
  } else {
    WakeIn(0);
  }
}

// ImGui's own string hash gives "###" a meaning.
ScopedId::ScopedId(std::string_view text) : ScopedId(ImHashData(text.data(), text.size())) {}

}  // namespace akin
