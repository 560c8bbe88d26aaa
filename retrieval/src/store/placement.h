#pragma once

#include <filesystem>
#include <string_view>

namespace akin {

// Whether a file system of this type is shared between machines.
bool IsNetworkFileSystem(std::string_view type);

// SQLite's write-ahead log is not safe on a network share. Throws Error, offering a local place,
// if `folder` is on one or would be.
void RequireLocalDisk(const std::filesystem::path& folder);

}  // namespace akin
