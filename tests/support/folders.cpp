#include "support/folders.h"

#include <random>
#include <string>

namespace akin {

namespace fs = std::filesystem;

TempFolder::TempFolder() {
  std::random_device random;
  do {
    path_ = fs::canonical(fs::temp_directory_path()) / ("akin-test-" + std::to_string(random()));
  } while (!fs::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path SourceFolder() { return AKIN_SOURCE_DIR; }

fs::path SharedData() { return SourceFolder().parent_path() / "shared" / "data"; }

}  // namespace akin
