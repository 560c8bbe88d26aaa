#include "retrieval/base/files.h"

#include <glib.h>

#include <cerrno>
#include <fstream>

#include "retrieval/base/error.h"

namespace akin {
namespace {

// GLib's messages read "Failed to open file “path”: cause"; ours name the path themselves.
[[noreturn]] void Throw(const std::filesystem::path& path, std::string_view verb, GError* error) {
  const std::string message = error->message;
  const bool full = g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOSPC);
  g_error_free(error);
  const std::size_t colon = message.rfind(": ");
  throw FileError(path, "cannot be " + std::string(verb) + ": " +
                            (colon == std::string::npos ? message : message.substr(colon + 2)) +
                            (full ? "; free some disk space" : "; check the path"));
}

}  // namespace

std::string ReadFile(const std::filesystem::path& path) {
  char* data = nullptr;
  gsize size = 0;
  GError* error = nullptr;
  if (!g_file_get_contents(path.string().c_str(), &data, &size, &error)) Throw(path, "read", error);
  const std::unique_ptr<char, decltype(&g_free)> owner(data, g_free);
  return {data, size};
}

void WriteFile(const std::filesystem::path& path, std::string_view contents) {
  // A rename would put a plain file in the place of a link, or of /dev/stdout.
  std::error_code absent;
  const auto status = std::filesystem::symlink_status(path, absent);
  if (exists(status) && !is_regular_file(status)) {
    if (std::ofstream(path, std::ios::binary) << contents << std::flush) return;
    Throw(path, "written",
          g_error_new_literal(G_FILE_ERROR, g_file_error_from_errno(errno), g_strerror(errno)));
  }
  GError* error = nullptr;
  if (!g_file_set_contents(path.string().c_str(), contents.data(),
                           static_cast<gssize>(contents.size()), &error)) {
    Throw(path, "written", error);
  }
}

bool MakeFolder(const std::filesystem::path& folder) {
  std::error_code error;
  const bool made = std::filesystem::create_directories(folder, error);
  if (error) {
    throw FileError(folder, "cannot be made a folder: " + error.message() + "; choose another");
  }
  return made;
}

MappedFile::MappedFile(const std::filesystem::path& path) {
  if (std::filesystem::is_directory(path)) throw FileError(path, "is a folder, not a file");
  GError* error = nullptr;
  GMappedFile* file = g_mapped_file_new(path.string().c_str(), /*writable=*/FALSE, &error);
  if (file == nullptr) Throw(path, "read", error);
  mapping_ = std::shared_ptr<GMappedFile>(file, g_mapped_file_unref);
  bytes_ = {reinterpret_cast<const std::byte*>(g_mapped_file_get_contents(file)),
            g_mapped_file_get_length(file)};
}

std::optional<std::string> PathWithin(const std::filesystem::path& folder,
                                      const std::filesystem::path& path) {
  std::string prefix = folder.generic_string();
  if (!prefix.ends_with('/')) prefix += '/';
  const std::string text = path.generic_string();
  if (text.starts_with(prefix)) return text.substr(prefix.size());
  return text + '/' == prefix ? std::optional<std::string>("") : std::nullopt;
}

std::filesystem::path UserDataFolder() {
  return std::filesystem::path(g_get_user_data_dir()) / "akin";
}

}  // namespace akin
