#include "platform/native_window.h"

#define GL_SILENCE_DEPRECATION
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <thread>

#include "indexer/image/decode.h"
#include "platform/embedded.h"
#include "retrieval/base/error.h"

namespace akin {
namespace {

constexpr Size kPreferredSize{1560, 940};
constexpr Size kSmallestSize{800, 500};
constexpr GLint kClampToEdge = 0x812F;  // Windows' header stops at OpenGL 1.1.

[[noreturn]] void Fail(const std::string& what, const std::string& remedy) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = what + (cause != nullptr ? std::string(" (") + cause + ")" : "");
  glfwTerminate();
  throw Error(message + "; " + remedy +
              "`akin index` and `akin search` work without one, and `akin --help` lists the rest");
}

void SetIcon(GLFWwindow* window) {
  const std::span<const unsigned char> png = EmbeddedAppIcon();
  const Image image = DecodeBytes({reinterpret_cast<const char*>(png.data()), png.size()}).image;
  std::vector<std::uint8_t> rgba = WithAlpha(image.rgb);
  const GLFWimage icon{image.size.width, image.size.height, rgba.data()};
  glfwSetWindowIcon(window, 1, &icon);
}

}  // namespace

NativeWindow::NativeWindow() {
  // Trying Wayland where there is none prints a complaint.
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr && glfwPlatformSupported(GLFW_PLATFORM_X11) != 0) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  }
  GLFWmonitor* monitor = glfwInit() == GLFW_TRUE ? glfwGetPrimaryMonitor() : nullptr;
  if (monitor == nullptr) Fail("there is no display for the window", "");
  int x = 0;
  int y = 0;
  Size room;
  glfwGetMonitorWorkarea(monitor, &x, &y, &room.width, &room.height);
  frame_seconds_ = 1.0 / std::max(glfwGetVideoMode(monitor)->refreshRate, 60);
  const float wanted = ImGui_ImplGlfw_GetContentScaleForMonitor(monitor);
  const auto scaled = [wanted](int points, int most) {
    return std::min(static_cast<int>(points * wanted), most);
  };
  const Size size{scaled(kPreferredSize.width, room.width),
                  scaled(kPreferredSize.height, room.height)};
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_MAXIMIZED, size.width == room.width ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Akin");
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "akin");
  window_ = glfwCreateWindow(size.width, size.height, "Akin", nullptr, nullptr);
  if (window_ == nullptr) {
    Fail("the window needs OpenGL 3.2", "install a graphics driver, such as Mesa's; ");
  }
  glfwSetWindowSizeLimits(window_, scaled(kSmallestSize.width, room.width),
                          scaled(kSmallestSize.height, room.height), GLFW_DONT_CARE,
                          GLFW_DONT_CARE);
  SetIcon(window_);
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  glfwSetWindowUserPointer(window_, this);
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    static_cast<NativeWindow*>(glfwGetWindowUserPointer(window))->dropped_ = {paths, paths + count};
  });
  ImGui_ImplGlfw_InitForOpenGL(window_, /*install_callbacks=*/true);
  ImGui_ImplOpenGL3_Init("#version 150");
}

NativeWindow::~NativeWindow() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  glfwTerminate();
}

void NativeWindow::Wake() { glfwPostEmptyEvent(); }

bool NativeWindow::Wait(double seconds) {
  // Not every driver waits for the screen, and none does for a hidden window.
  std::this_thread::sleep_for(
      std::chrono::duration<double>(frame_start_ + 0.9 * frame_seconds_ - glfwGetTime()));
  if (seconds <= 0) {
    glfwPollEvents();
  } else if (std::isinf(seconds)) {
    glfwWaitEvents();
  } else {
    glfwWaitEventsTimeout(seconds);
  }
  frame_start_ = glfwGetTime();
  return glfwWindowShouldClose(window_) == GLFW_FALSE;
}

void NativeWindow::BeginFrame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
}

void NativeWindow::Present() {
  Size size;
  glfwGetFramebufferSize(window_, &size.width, &size.height);
  glViewport(0, 0, size.width, size.height);
  const ImVec4 ground = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glClearColor(ground.x, ground.y, ground.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window_);
}

void NativeWindow::Hide() { glfwHideWindow(window_); }

// Where the system has scaled the framebuffer already, as macOS and Wayland do, this is 1.
float NativeWindow::scale() const {
  float content = 1;
  glfwGetWindowContentScale(window_, &content, nullptr);
  const float framebuffer = ImGui::GetIO().DisplayFramebufferScale.x;
  return std::max(content / std::max(framebuffer, 1.0F), 1.0F);
}

void NativeWindow::SetTitle(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

std::uint64_t NativeWindow::Create(Size size, const std::uint8_t* rgba) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, kClampToEdge);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, kClampToEdge);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               rgba);
  return texture;
}

void NativeWindow::Destroy(std::uint64_t texture) {
  const auto name = static_cast<GLuint>(texture);
  glDeleteTextures(1, &name);
}

}  // namespace akin
