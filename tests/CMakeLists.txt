find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json REQUIRED)

# Tests are quicker to compile than to optimise.
if(NOT MSVC)
  set(CMAKE_CXX_FLAGS_RELEASE "-O0")
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(akin_test_support STATIC ${support_sources})
target_include_directories(akin_test_support PUBLIC .)
target_compile_definitions(akin_test_support PRIVATE AKIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(akin_test_support
  PUBLIC akin_retrieval GTest::gmock rapidcheck nlohmann_json::nlohmann_json PRIVATE PkgConfig::GIO)

find_path(POSTGRES_PROGRAMS pg_ctl PATH_SUFFIXES bin REQUIRED)
set_source_files_properties(support/postgres_server.cpp PROPERTIES
  COMPILE_DEFINITIONS AKIN_POSTGRES_PROGRAMS="${POSTGRES_PROGRAMS}")

# Declares one test program from every source under `folder`, linked to the remaining arguments.
function(akin_tests folder)
  string(REPLACE "/" "_" name ${folder}_tests)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${name} PRIVATE akin_test_support GTest::gmock_main ${ARGN})
  add_dependencies(akin_tests ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=60")
endfunction()

add_custom_target(akin_tests)

akin_tests(retrieval akin_retrieval)
target_include_directories(retrieval_tests PRIVATE ${PROJECT_SOURCE_DIR}/retrieval/src)

akin_tests(indexer/annotation akin_indexer)
akin_tests(indexer/image akin_indexer PkgConfig::IMAGE_CODECS)
akin_tests(indexer/pipeline akin_indexer PkgConfig::IMAGE_CODECS)

find_package(hwy REQUIRED)
akin_tests(indexer/model akin_indexer hwy::hwy PkgConfig::GIO)
target_include_directories(indexer_model_tests PRIVATE ${PROJECT_SOURCE_DIR}/indexer/src)

# bench/gpu builds this on its own; here it is declared for the static checks.
add_executable(embed_speed EXCLUDE_FROM_ALL bench/gpu/embed_speed.cpp)
target_include_directories(embed_speed PRIVATE ${PROJECT_SOURCE_DIR}/indexer/src)
target_link_libraries(embed_speed PRIVATE akin_indexer akin_torch PkgConfig::IMAGE_CODECS)

add_executable(embed_files EXCLUDE_FROM_ALL bench/embed_files.cpp)
target_link_libraries(embed_files PRIVATE akin_indexer nlohmann_json::nlohmann_json)

# fuzz/ is a project of its own too, and is declared here for the static checks.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/indexer/src)
target_link_libraries(fuzz_targets PRIVATE akin_concepts)

akin_tests(concepts akin_concepts)

find_package(LibArchive REQUIRED)
akin_tests(ui/workspace akin_workspace LibArchive::LibArchive)

akin_tests(journeys akin_workspace)
target_compile_definitions(journeys_tests PRIVATE AKIN_PROGRAM="$<TARGET_FILE:akin>")
add_dependencies(journeys_tests akin)

akin_tests(ui/window akin_window akin_window_internals)

foreach(tool write_tiny_model enlarge_library patch_library plant_files)
  add_executable(${tool} EXCLUDE_FROM_ALL tools/${tool}.cpp)
  target_link_libraries(${tool} PRIVATE akin_test_support)
  add_dependencies(akin_tests ${tool})
endforeach()
if(NOT MSVC)
  target_compile_options(patch_library PRIVATE -O2)  # It blends billions of values.
endif()

find_package(Python3 REQUIRED)

# Declares a test that is a Python script, which is given the remaining arguments.
function(akin_script_test name script)
  add_test(NAME ${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support)
endfunction()

# So that the static checks know how it is compiled.
add_executable(nearest EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/examples/cpp/nearest.cpp)
target_link_libraries(nearest PRIVATE akin_workspace)

akin_script_test(window_journeys journeys/window_test.py $<TARGET_FILE_DIR:akin>)
akin_script_test(slurm_journey journeys/slurm_test.py $<TARGET_FILE_DIR:akin>)
akin_script_test(conda_recipe install/recipe_test.py)
# The example is built with the tools, the libraries and the sanitizers of this build.
string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" flags)
list(JOIN CMAKE_PREFIX_PATH $<SEMICOLON> dependencies)
akin_script_test(install install/cmake_test.py ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
  -G${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}
  -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
  "-DCMAKE_CXX_FLAGS=${${flags}}" -DCMAKE_PREFIX_PATH=${dependencies}
  -DPKG_CONFIG_EXECUTABLE=${PKG_CONFIG_EXECUTABLE})
