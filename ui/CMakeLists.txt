add_subdirectory(workspace)
add_subdirectory(window)
add_subdirectory(cli)
