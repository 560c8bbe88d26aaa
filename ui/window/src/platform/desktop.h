#pragma once

#include <filesystem>
#include <string>

namespace akin {

// On the drawing thread.
void CopyToClipboard(const std::string& text);

// Shows a file in the desktop's file manager. It may block, and throws FileError.
void RevealFile(const std::filesystem::path& file);

}  // namespace akin
