#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/pictures.h"

struct GLFWwindow;

namespace akin {

// The desktop's window, with its OpenGL context, feeding the current ImGui context.
class NativeWindow : public Textures {
 public:
  // Throws Error where there is no display, or no OpenGL.
  NativeWindow();
  ~NativeWindow() override;
  NativeWindow(const NativeWindow&) = delete;
  NativeWindow& operator=(const NativeWindow&) = delete;

  // From any thread.
  static void Wake();

  // Sleeps until something happens, or for so many seconds. False once the window is to close.
  bool Wait(double seconds);
  void BeginFrame();
  void Present();
  void Hide();

  float scale() const;
  void SetTitle(const std::string& title);
  std::vector<std::filesystem::path> TakeDropped() { return std::exchange(dropped_, {}); }

  std::uint64_t Create(Size size, const std::uint8_t* rgba) override;
  void Destroy(std::uint64_t texture) override;

 private:
  GLFWwindow* window_ = nullptr;
  std::vector<std::filesystem::path> dropped_;
  std::string title_;
  double frame_seconds_ = 0;
  double frame_start_ = 0;
};

}  // namespace akin
