#include "widgets/camera.h"

#include <cmath>

namespace akin {

ImRect Camera::Place(const ImRect& fitted) const {
  const ImVec2 size = fitted.GetSize() * static_cast<float>(zoom_);
  const ImVec2 corner = fitted.GetCenter() - size * (centre_ + ImVec2(0.5F, 0.5F));
  return {corner, corner + size};
}

void Camera::Steer(const ImRect& fitted, const ImRect& pane, double most_zoom, bool pans) {
  view_ = ImMin(view_, pane.GetSize() / fitted.GetSize());
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    ZoomTo(ImMin(target_zoom_ * std::pow(1.35, io.MouseWheel), most_zoom), fitted, io.MousePos);
  }
  if (pans && ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
    centre_ -= io.MouseDelta / Place(fitted).GetSize();
    KeepInView();
  }
}

void Camera::ZoomTo(double zoom, const ImRect& fitted, ImVec2 pivot) {
  target_zoom_ = ImMax(zoom, 1.0);
  pivot_ = (pivot - fitted.GetCenter()) / fitted.GetSize();
}

void Camera::Advance(Ui& ui) {
  const double before = zoom_;
  ui.Glide(zoom_, target_zoom_, target_zoom_ * 0.002);
  centre_ += pivot_ * static_cast<float>(1 / before - 1 / zoom_);
  KeepInView();
  view_ = {FLT_MAX, FLT_MAX};
}

void Camera::KeepInView() {
  const ImVec2 reach = ImMax(ImVec2(1, 1) - view_ / static_cast<float>(zoom_), {0, 0}) / 2;
  centre_ = ImClamp(centre_, -reach, reach);
}

}  // namespace akin
