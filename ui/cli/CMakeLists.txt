find_package(CLI11 REQUIRED)
find_package(indicators REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(akin ${sources})
target_include_directories(akin PRIVATE src)
target_compile_definitions(akin PRIVATE AKIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(akin PRIVATE akin_workspace akin_window CLI11::CLI11 indicators::indicators)
