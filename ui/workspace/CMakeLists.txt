find_package(nlohmann_json REQUIRED)

akin_layer(workspace)
target_link_libraries(akin_workspace PUBLIC akin_concepts nlohmann_json::nlohmann_json)
