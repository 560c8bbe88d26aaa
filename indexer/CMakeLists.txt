find_package(nlohmann_json REQUIRED)

akin_layer(indexer)
target_link_libraries(akin_indexer PUBLIC akin_retrieval PRIVATE nlohmann_json::nlohmann_json)

find_package(cpr REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Torch.cmake)
target_link_libraries(akin_indexer PRIVATE akin_torch cpr::cpr PkgConfig::GIO)
