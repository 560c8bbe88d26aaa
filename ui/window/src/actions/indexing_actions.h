#pragma once

#include <filesystem>
#include <vector>

#include "app/action.h"
#include "indexer/model/encoder.h"

namespace akin {

// Into the open library, after those that are being indexed. None: all its roots again.
struct AddFolders {
  std::vector<std::filesystem::path> folders;
  void ApplyTo(App& app) const;
};

// Or goes on again.
struct PauseIndexing {
  void ApplyTo(App& app) const;
};

struct CancelIndexing {
  void ApplyTo(App& app) const;
};

// Stops indexing so that it goes on when the library is next opened.
void InterruptIndexing(App& app);

void ShowDownload(App& app, const DownloadProgress& progress);

}  // namespace akin
