find_package(glfw3 REQUIRED)
find_package(nlohmann_json REQUIRED)
# ImGui's own CMake package asks for SDL and Vulkan, which Akin does not use.
find_library(IMGUI_LIBRARY imgui REQUIRED)
find_library(IMPLOT_LIBRARY implot REQUIRED)
find_library(OPENGL_LIBRARY NAMES GL OpenGL opengl32 REQUIRED)

# Builds a file from assets/ into the program, as a function that platform/embedded.h declares.
function(akin_embed function file)
  set(path ${PROJECT_SOURCE_DIR}/assets/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  file(CONFIGURE OUTPUT ${function}.cpp CONTENT [[
#include "platform/embedded.h"
static const unsigned char kBytes[] = {@bytes@};
std::span<const unsigned char> akin::@function@() { return kBytes; }
]])
  target_sources(akin_window PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()

# What the window's own tests need as well.
add_library(akin_window_internals INTERFACE)
target_include_directories(akin_window_internals INTERFACE src)
target_compile_definitions(akin_window_internals INTERFACE IMGUI_DEFINE_MATH_OPERATORS)
target_link_libraries(akin_window_internals INTERFACE glfw ${IMPLOT_LIBRARY} ${IMGUI_LIBRARY})

akin_layer(window)
akin_embed(EmbeddedRegularFont fonts/Inter-Regular.otf)
akin_embed(EmbeddedStrongFont fonts/Inter-SemiBold.otf)
akin_embed(EmbeddedIconFont fonts/MaterialIcons-Regular.ttf)
akin_embed(EmbeddedAppIcon icon.png)
target_link_libraries(akin_window
  PUBLIC akin_workspace
  PRIVATE akin_window_internals ${OPENGL_LIBRARY} PkgConfig::GIO nlohmann_json::nlohmann_json)
