#include "retrieval/store/specimen_names.h"

#include <gtest/gtest.h>

#include "support/folders.h"
#include "support/vectors.h"

namespace akin {
namespace {

TEST(SpecimenNames, NameFilesAndTheirParts) {
  const TempFolder temp;
  Library library(temp / "library", OpenMode::kCreate);
  LibraryWriter writer(library);
  writer.UseEncoder({"a/model", "hash", "whole", 2});
  const Root root = writer.AddRoot(temp.path());
  const NewSpecimen whole{.page_size = {4, 3}, .embedding = {{1, 1}}};
  NewSpecimen page = whole;
  page.page = 1;
  const FileUpdate file{.location = {root.id, "bees/a.tif"}, .specimens = {whole, page}};
  writer.Store({&file, 1});
  const SpecimenNames names(library);
  for (const char* name : {"bees/a.tif", "bees/a.tif#page2"}) {
    const std::string path = (root.path / name).string();
    EXPECT_EQ(names.Of(library.Find(path).value()), path);
  }
}

TEST(SpecimenNames, NameEveryImportedRowButNoLaterOne) {
  const TempFolder temp;
  Library library(temp / "library", OpenMode::kCreate);
  const auto ids = ImportRows(library, std::vector<float>(33'000, 1), 1);
  const SpecimenNames names(library);
  for (std::size_t row = 0; row < ids.size(); ++row) {
    ASSERT_EQ(names.Of(ids[row]), "v" + std::to_string(row));
  }
  EXPECT_EQ(names.Of(ImportRows(library, {1}, 1, ids.size()).at(0)), "");
}

}  // namespace
}  // namespace akin
