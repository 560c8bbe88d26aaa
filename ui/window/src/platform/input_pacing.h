#pragma once

namespace akin {

// ImGui::NewFrame, with at most one press in the frame. ImGui would take in a quick Ctrl+Z together
// with the release of Ctrl, and see a plain Z; and two quick answers without their order.
void BeginPacedFrame();

}  // namespace akin
