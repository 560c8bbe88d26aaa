find_package(nlohmann_json REQUIRED)

akin_layer(indexer)
target_link_libraries(akin_indexer PUBLIC akin_retrieval PRIVATE nlohmann_json::nlohmann_json)
