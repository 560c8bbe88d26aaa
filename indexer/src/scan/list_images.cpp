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
  // By way of `folder`, since a library knows the images in a linked folder by the link.
  for (const FoundFile& file : scan.files) {
    files.push_back(folder / std::filesystem::path(file.path).lexically_relative(root.path));
  }
  return files;
}

}  // namespace akin
