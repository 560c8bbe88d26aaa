#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace akin {

// These throw FileError, with the system's cause.
std::string ReadFile(const std::filesystem::path& path);

// Readers see the old contents or the new, never a part; but a link or a device is written through.
void WriteFile(const std::filesystem::path& path, std::string_view contents);

// With the folders above it. False if it was there already.
bool MakeFolder(const std::filesystem::path& folder);

// A read-only mapping of a whole file, as long as the file was when it was mapped. Copies share it.
class MappedFile {
 public:
  MappedFile() = default;
  explicit MappedFile(const std::filesystem::path& path);

  std::span<const std::byte> bytes() const { return bytes_; }
  std::string_view text() const {
    return {reinterpret_cast<const char*>(bytes_.data()), bytes_.size()};
  }

 private:
  std::shared_ptr<void> mapping_;
  std::span<const std::byte> bytes_;
};

// `path` from `folder`, with forward slashes: empty for the folder itself, none outside it.
std::optional<std::string> PathWithin(const std::filesystem::path& folder,
                                      const std::filesystem::path& path);

// Where Akin keeps what belongs to a person rather than to a library.
std::filesystem::path UserDataFolder();

}  // namespace akin
