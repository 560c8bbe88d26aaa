#include <algorithm>

#include "retrieval/base/files.h"
#include "retrieval/base/folder_set.h"
#include "retrieval/base/stream_file.h"
#include "support/errors.h"
#include "support/folders.h"
#include "support/properties.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// Of names that sort on both sides of the slash.
fs::path AnyPath() {
  fs::path path = "/";
  for (int depth = *rc::gen::inRange(0, 4); depth > 0; --depth) {
    path /= *rc::gen::element<std::string>("a", "a b", "a.b", "ab", "\303\244");
  }
  return path;
}

bool Holds(const fs::path& folder, const fs::path& path) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

RC_GTEST_PROP(FolderSet, AgreesWithComparingPathsPartByPart, ()) {
  const std::vector folders{AnyPath(), AnyPath(), AnyPath(), AnyPath()};
  const fs::path path = AnyPath();
  fs::path outermost;
  bool overlaps = false;
  for (const fs::path& folder : folders) {
    if (Holds(folder, path) && (outermost.empty() || Holds(folder, outermost))) outermost = folder;
    overlaps = overlaps || Holds(folder, path) || Holds(path, folder);
  }
  const FolderSet set(folders);
  const fs::path* holder = set.HolderOf(path.string());
  RC_ASSERT((holder ? holder->string() : "") == outermost.string());
  RC_ASSERT(set.Overlaps(path.string()) == overlaps);
}

TEST(StreamFile, KeepsTheOldContentsIfWritingFails) {
  const TempFolder temp;
  StreamFile(temp / "a", [](std::ostream& out) { out << "old"; });
  const auto fail = [](std::ostream& out) {
    out << "new" << std::flush;
    throw Error("halfway");
  };
  EXPECT_ERROR(StreamFile(temp / "a", fail), "halfway");
  EXPECT_ERROR(StreamFile(temp / "absent/a", fail), "absent/a: cannot be written: No such file");
  EXPECT_EQ(ReadFile(temp / "a"), "old");
  EXPECT_EQ(std::ranges::distance(fs::directory_iterator(temp.path())), 1);
}

}  // namespace
}  // namespace akin
