#include "indexer/scan/list_images.h"

#include "scan/scan.h"

namespace akin {

std::vector<std::filesystem::path> ListImages(const std::filesystem::path& folder,
                                              std::vector<SkippedFile>& skipped) {
  const Root root{.path = std::filesystem::canonical(folder)};
  const FolderScan scan =
      ScanFolders({&root.path, 1}, {&root, 1}, [](std::size_t) { return true; });
  skipped.insert(skipped.end(), scan.skipped.begin(), scan.skipped.end());
  std::vector<std::filesystem::path> files;
  files.reserve(scan.files.size());
  for (const FoundFile& file : scan.files) files.emplace_back(file.path);
  return files;
}

}  // namespace akin
