#include "store/placement.h"

#include <gio/gio.h>

#include <algorithm>
#include <array>
#include <format>
#include <memory>

#include "retrieval/base/error.h"
#include "retrieval/base/files.h"

namespace akin {

bool IsNetworkFileSystem(std::string_view type) {
  // GIO's own list stops at NFS and SMB.
  constexpr auto kShared = std::to_array<std::string_view>(
      {"nfs",    "nfs4",      "cifs",  "smb",    "smb2", "smb3",    "smbfs",     "afpfs",
       "afs",    "webdav",    "davfs", "9p",     "v9fs", "ceph",    "lustre",    "gpfs",
       "beegfs", "glusterfs", "sshfs", "rclone", "s3fs", "gcsfuse", "gvfsd-fuse"});
  if (type.starts_with("fuse.")) type.remove_prefix(5);
  return std::ranges::find(kShared, type) != kShared.end();
}

void RequireLocalDisk(const std::filesystem::path& folder) {
  std::filesystem::path existing = folder;
  while (!std::filesystem::exists(existing)) existing = existing.parent_path();
  using Object = std::unique_ptr<void, decltype(&g_object_unref)>;
  GFile* file = g_vfs_get_file_for_path(g_vfs_get_local(), existing.string().c_str());
  const Object file_owner(file, g_object_unref);
  GFileInfo* info =
      g_file_query_filesystem_info(file, "filesystem::type,filesystem::remote", nullptr, nullptr);
  if (info == nullptr) return;
  const Object info_owner(info, g_object_unref);
  const char* type = g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_FILESYSTEM_TYPE);
  if (g_file_info_get_attribute_boolean(info, G_FILE_ATTRIBUTE_FILESYSTEM_REMOTE) ||
      (type != nullptr && IsNetworkFileSystem(type))) {
    throw FileError(folder, std::format("a library is not safe on a network share; the images can "
                                        "stay there, but keep the library on this machine, as "
                                        "with --library {}",
                                        (UserDataFolder() / folder.filename()).string()));
  }
}

}  // namespace akin
