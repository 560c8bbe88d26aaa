#include "retrieval/base/files.h"

#include <glib.h>

#include <cerrno>
#include <fstream>

#include "retrieval/base/error.h"
#include "retrieval/base/folder_set.h"
#include "retrieval/base/stream_file.h"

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

// A rename would put a plain file in the place of a link, or of /dev/stdout.
bool IsWrittenThrough(const std::filesystem::path& path) {
  std::error_code absent;
  const auto status = std::filesystem::symlink_status(path, absent);
  return exists(status) && !is_regular_file(status);
}

// Removes what is left of a file that was never finished.
struct Draft {
  ~Draft() {
    std::error_code absent;
    std::filesystem::remove(path, absent);
  }
  std::filesystem::path path;
};

}  // namespace

std::string ReadFile(const std::filesystem::path& path) {
  char* data = nullptr;
  gsize size = 0;
  GError* error = nullptr;
  if (!g_file_get_contents(path.string().c_str(), &data, &size, &error)) Throw(path, "read", error);
  const std::unique_ptr<char, decltype(&g_free)> owner(data, g_free);
  return {data, size};
}

void StreamFile(const std::filesystem::path& path,
                const std::function<void(std::ostream&)>& write) {
  std::optional<Draft> draft;
  if (!IsWrittenThrough(path)) {
    draft.emplace().path = path.string() + '.' + std::to_string(g_random_int()) + ".part";
  }
  std::ofstream stream(draft ? draft->path : path, std::ios::binary);
  if (stream) write(stream);
  if (stream) stream.close();
  std::error_code error(stream ? 0 : errno, std::generic_category());
  if (stream && draft) std::filesystem::rename(draft->path, path, error);
  if (stream && !error) return;
  Throw(path, "written",
        g_error_new_literal(G_FILE_ERROR, g_file_error_from_errno(error.value()),
                            error.message().c_str()));
}

void WriteFile(const std::filesystem::path& path, std::string_view contents) {
  if (IsWrittenThrough(path)) return StreamFile(path, [&](std::ostream& out) { out << contents; });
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
  return std::optional<std::string>(TextWithin(folder.generic_string(), path.generic_string()));
}

std::filesystem::path UserDataFolder() {
  return std::filesystem::path(g_get_user_data_dir()) / "akin";
}

}  // namespace akin
