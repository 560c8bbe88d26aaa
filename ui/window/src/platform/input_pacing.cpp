#include "platform/input_pacing.h"

#include <imgui_internal.h>

#include <algorithm>
#include <vector>

namespace akin {
namespace {

bool IsButtonOrKey(const ImGuiInputEvent& event) {
  return event.Type == ImGuiInputEventType_Key || event.Type == ImGuiInputEventType_MouseButton;
}

bool IsPress(const ImGuiInputEvent& event) {
  if (event.Type != ImGuiInputEventType_Key) return IsButtonOrKey(event);  // Clicks act on release.
  return event.Key.Down && ImGui::IsNamedKey(event.Key.Key) && !ImGui::IsLRModKey(event.Key.Key);
}

}  // namespace

void BeginPacedFrame() {
  ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  auto* cut = std::find_if(queue.begin(), queue.end(), IsPress);
  if (cut != queue.end()) cut = std::find_if(cut + 1, queue.end(), IsButtonOrKey);
  const std::vector<ImGuiInputEvent> later(cut, queue.end());
  queue.shrink(static_cast<int>(cut - queue.begin()));
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : later) queue.push_back(event);
}

}  // namespace akin
