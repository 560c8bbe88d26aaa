akin_layer(window)
target_link_libraries(akin_window PUBLIC akin_workspace)
