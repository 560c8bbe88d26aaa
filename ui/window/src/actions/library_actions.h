#pragma once

#include <filesystem>
#include <vector>

#include "app/action.h"

namespace akin {

// Opens a library in place of the present one, and indexes folders into it. With folders, it is
// made if need be.
struct OpenLibrary {
  std::filesystem::path library;
  std::vector<std::filesystem::path> folders;
  void ApplyTo(App& app) const;
};

// Opens a folder that is a library; or else the library that belongs to these folders of images.
struct OpenFolders {
  std::vector<std::filesystem::path> folders;
  void ApplyTo(App& app) const;
};

struct CloseLibrary {
  void ApplyTo(App& app) const;
};

struct QuitWindow {
  void ApplyTo(App& app) const;
};

struct ForgetRecent {
  std::filesystem::path library;
  void ApplyTo(App& app) const;
};

}  // namespace akin
