#include "platform/desktop.h"

#include <gio/gio.h>
#include <imgui.h>

#include <memory>

#include "retrieval/base/error.h"

namespace akin {
namespace {

using Uri = std::unique_ptr<char, decltype(&g_free)>;

Uri UriOf(const std::filesystem::path& path) {
  return {g_filename_to_uri(path.string().c_str(), nullptr, nullptr), g_free};
}

// The file managers of Linux desktops also select the file, if they are asked this way.
bool AskFileManager(const char* uri) {
  GDBusConnection* bus = g_bus_get_sync(G_BUS_TYPE_SESSION, nullptr, nullptr);
  if (bus == nullptr) return false;
  const char* uris[] = {uri, nullptr};
  GVariant* answer = g_dbus_connection_call_sync(
      bus, "org.freedesktop.FileManager1", "/org/freedesktop/FileManager1",
      "org.freedesktop.FileManager1", "ShowItems", g_variant_new("(^ass)", uris, ""), nullptr,
      G_DBUS_CALL_FLAGS_NONE, /*timeout_msec=*/5000, nullptr, nullptr);
  g_object_unref(bus);
  if (answer != nullptr) g_variant_unref(answer);
  return answer != nullptr;
}

}  // namespace

void CopyToClipboard(const std::string& text) { ImGui::SetClipboardText(text.c_str()); }

void RevealFile(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) {
    throw FileError(file, "is no longer there; plug its drive in, or index the folder again");
  }
  if (AskFileManager(UriOf(file).get())) return;
  if (!g_app_info_launch_default_for_uri(UriOf(file.parent_path()).get(), nullptr, nullptr)) {
    throw FileError(file.parent_path(), "no file manager could show it; copy the path instead");
  }
}

}  // namespace akin
