#include "retrieval/store/merge.h"

#include <format>
#include <map>

#include "retrieval/base/files.h"
#include "retrieval/search/collection.h"
#include "retrieval/store/annotations.h"
#include "retrieval/store/fields.h"
#include "retrieval/store/parts.h"
#include "retrieval/store/shard.h"
#include "retrieval/store/tiles.h"
#include "support/errors.h"
#include "support/folders.h"
#include "support/properties.h"
#include "support/vectors.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::Pair;

RC_GTEST_PROP(Shard, GivesEveryPathToExactlyOne, ()) {
  const auto path = *rc::gen::arbitrary<std::string>();
  const auto count = *rc::gen::inRange<std::size_t>(1, 40);
  int holders = 0;
  for (std::size_t number = 1; number <= count; ++number) {
    holders += Shard{number, count}.Holds(path) ? 1 : 0;
  }
  RC_ASSERT(holders == 1);
}

TEST(Shard, KeepsItsSplitFromOneVersionToTheNext) {
  // XXH3 of the path, as Python's xxhash gives it, modulo 1000, plus 1.
  EXPECT_TRUE((Shard{372, 1000}.Holds("bees/0001.jpg")));
  EXPECT_TRUE((Shard{249, 1000}.Holds("caf\u00e9.png")));
  EXPECT_TRUE((Shard{249, 1000}.Holds("cafe\u0301.png")));
}

TEST(Shard, RefusesWhatIsNotOneOfN) {
  EXPECT_EQ(ParseShard("03/12"), (Shard{3, 12}));
  for (const char* text : {"0/4", "5/4", "1", "/", "1/0", "-1/4", "1.5/4", "1/2/3", "1/1001"}) {
    EXPECT_ERROR(ParseShard(text), "from 1 to N");
  }
}

// A library of two-dimensional vectors, whose first values tell them apart.
struct Made {
  Made(const TempFolder& temp, const std::string& name, const std::string& model = "model")
      : library(temp / name, OpenMode::kCreate), photos(temp / "photos") {
    writer.UseEncoder({model, "hash of " + model, "whole", 2});
    root = writer.AddRoot(photos).id;
  }

  FileUpdate File(const std::string& path, float value, std::int64_t time = 1) const {
    FileUpdate file{.location = {root, path},
                    .stamp = {1, time, std::to_string(value)},
                    .specimens = {{0, {40, 30}, {{value, 1}}, std::format("jpeg {}", value)}},
                    .fields = {{"folder", "of " + path}}};
    for (const FileRecord& known : writer.Files()) {
      if (known.location.path == path) file.id = known.id;
    }
    return file;
  }
  void Put(const std::string& path, float value, std::int64_t time = 1) {
    writer.Store({{File(path, value, time)}});
  }
  void FinishAs(const Shard& shard) {
    BecomeShard(library, shard);
    SetShardFinished(library, true);
  }
  SpecimenId Id(const std::string& path) const {
    return library.Find((photos / path).string()).value();
  }
  void Label(const std::string& path, const std::string& label) {
    ApplyEdit(library, "sheet", {{{"label", {{Id(path), label}}}}});
  }
  std::string Value(const std::string& path, const std::string& field = "label") const {
    return ReadColumn(library, field).ValueOf(Id(path));
  }

  // In the library's order.
  std::vector<std::pair<std::string, float>> Contents() const {
    const Collection collection(library);
    std::vector<std::pair<std::string, float>> contents;
    for (const Specimen& specimen : library.Describe(collection.specimens())) {
      const float value = collection.Stored(specimen.id)[0];
      contents.emplace_back(PathWithin(photos, specimen.name).value_or(specimen.name), value);
      EXPECT_EQ(library.Thumbnail(specimen.id), std::format("jpeg {}", value));
    }
    return contents;
  }

  Library library;
  LibraryWriter writer{library};
  fs::path photos;
  RootId root{};
};

class Merging : public testing::Test {
 protected:
  MergeReport Merge(const std::vector<std::string>& names = {"one", "two"},
                    const MergeProgress& on_progress = {}) {
    std::vector<fs::path> folders;
    folders.reserve(names.size());
    for (const std::string& name : names) folders.push_back(temp / name);
    return Merger(folders).Into(target.writer, on_progress);
  }

  TempFolder temp;
  Made one{temp, "one"};
  Made two{temp, "two"};
  Made target{temp, "target"};
};

TEST_F(Merging, TakesFilesInTheOrderOfAWalkAndOnlyOnce) {
  one.Put("b.jpg", 4);
  one.Put("a/z.jpg", 1);
  two.Put("a.jpg", 3);
  two.Put("a b/c.jpg", 2);
  two.Put("b.jpg", 4);
  two.writer.RecordSkipped({}, {{{temp / "photos/bad.jpg", "cut short"}}});
  EXPECT_EQ(Merge().added, 4);
  EXPECT_EQ(Merge().added, 0);
  EXPECT_THAT(target.Contents(), ElementsAre(Pair("a/z.jpg", 1), Pair("a b/c.jpg", 2),
                                             Pair("a.jpg", 3), Pair("b.jpg", 4)));
  EXPECT_EQ(fs::file_size(temp / "target/vectors-1.f32"), 4 * 2 * sizeof(float));
  EXPECT_EQ(target.Value("a.jpg", "folder"), "of a.jpg");
  EXPECT_EQ(target.library.Skipped().at(0).cause, "cut short");
}

TEST_F(Merging, KeepsTheLibrarysLabelsAndBringsTheOthersWithTheirOrigin) {
  for (Made* made : {&one, &target}) {
    for (const char* path : {"a.jpg", "b.jpg", "c.jpg"}) made->Put(path, path[0]);
  }
  for (const char* path : {"a.jpg", "b.jpg", "c.jpg"}) one.Label(path, "wasp");
  target.Label("a.jpg", "bee");
  target.Label("b.jpg", "bee");
  target.Label("b.jpg", "");
  EXPECT_EQ(Merge().kept, 2);
  EXPECT_EQ(target.Value("a.jpg"), "bee");
  EXPECT_EQ(target.Value("b.jpg"), "");
  EXPECT_EQ(target.Value("c.jpg"), "wasp");
  EXPECT_EQ(ReadFields(target.library, target.Id("c.jpg")).back().source, "sheet");
}

TEST_F(Merging, PrefersLaterContentsWhicheverComesFirst) {
  one.Put("a.jpg", 1, /*time=*/10);
  two.Put("a.jpg", 2, /*time=*/30);
  target.Put("a.jpg", 3, /*time=*/20);
  one.Put("b.jpg", 4, /*time=*/10);
  target.Put("b.jpg", 5, /*time=*/20);
  target.Label("a.jpg", "bee");
  EXPECT_EQ(Merge().changed, 1);
  const MergeReport again = Merge();
  EXPECT_EQ(again.changed, 0);
  EXPECT_EQ(again.unchanged, 1);
  EXPECT_EQ(again.outdated, 2);
  EXPECT_THAT(target.Contents(), ElementsAre(Pair("a.jpg", 2), Pair("b.jpg", 5)));
  EXPECT_EQ(target.Value("a.jpg"), "bee");
}

TEST_F(Merging, FollowsAFileFromOneShardToAnother) {
  one.FinishAs({1, 2});
  two.FinishAs({2, 2});
  one.Put("old.jpg", 1);
  one.Put("gone.jpg", 2);
  Merge();
  target.Label("old.jpg", "bee");
  for (const FileRecord& file : one.writer.Files()) one.writer.MarkMissing({&file.id, 1});
  two.Put("new.jpg", 1);
  EXPECT_EQ(Merge().moved, 1);
  EXPECT_EQ(Merge().missing, 1);
  EXPECT_THAT(target.Contents(), ElementsAre(Pair("new.jpg", 1)));
  EXPECT_EQ(target.Value("new.jpg"), "bee");
  EXPECT_EQ(target.Value("new.jpg", "folder"), "of new.jpg");
}

TEST_F(Merging, CarriesTilesObjectsAndAnnotations) {
  const auto embed_parts = [](Made& made, float value) {
    for (const WaitingFile& file : WaitingFiles(made.library)) {
      for (const WaitingPart& part : WaitingParts(made.library, file.id)) {
        ++value;
        StoreParts(made.writer, {&part.id, 1},
                   {{{0, {40, 30}, {{value, 1}}, std::format("jpeg {}", value)}}});
      }
    }
  };
  const auto cut = [&](const std::vector<Rect>& tiles, const std::string& record) {
    StoreSlide(one.writer, one.File("a.svs", 1), {{40, 30}, "overview", tiles, "1px", record});
  };
  cut({{0, 0, 20, 20}, {20, 0, 20, 20}}, "first cut");
  embed_parts(one, 10);
  two.Put("b.jpg", 2);
  AddParts(two.writer, {{{two.Id("b.jpg"), "bee1", {1, 2, 3, 4}}}});
  embed_parts(two, 20);
  AddAnnotations(two.library, "boxes",
                 {{{two.Id("b.jpg"), {{.label = "bee", .box = {1, 2, 3, 4}}}}}});
  Merge();
  Merge();
  EXPECT_THAT(target.Contents(),
              ElementsAre(Pair("a.svs#x0_y0_w20", 11), Pair("a.svs#x20_y0_w20", 12),
                          Pair("b.jpg", 2), Pair("b.jpg#bee1", 21)));
  EXPECT_EQ(target.library.Describe(target.Id("b.jpg#bee1")).rect, (Rect{1, 2, 3, 4}));
  EXPECT_EQ(target.library.Thumbnail(target.Id("a.svs")), "overview");
  EXPECT_EQ(target.Value("a.svs#x20_y0_w20", "tile_x"), "20");
  const auto annotations = ReadAnnotations(target.library, target.Id("b.jpg"));
  ASSERT_EQ(annotations.size(), 1);
  EXPECT_EQ(annotations[0].label + annotations[0].source, "beeboxes");

  cut({{20, 0, 20, 20}}, "second cut");
  Merge();
  EXPECT_EQ(ReadSlides(target.library).at(0).record, "second cut");
  EXPECT_EQ(target.Contents().at(0).first, "a.svs#x20_y0_w20");
}

TEST_F(Merging, AnAnnotationOfSeveralSourcesLastsUntilAllAreForgotten) {
  const auto annotate = [](Made& made, const std::string& source) {
    AddAnnotations(made.library, source,
                   {{{made.Id("a.jpg"), {{.label = "bee", .box = {1, 2, 3, 4}}}}}});
  };
  one.Put("a.jpg", 1);
  two.Put("a.jpg", 1);
  annotate(one, "first");
  annotate(one, "second");
  annotate(two, "third");
  Merge();
  for (const char* source : {"first", "second", "third"}) {
    const auto annotations = ReadAnnotations(target.library, target.Id("a.jpg"));
    ASSERT_EQ(annotations.size(), 1);
    EXPECT_EQ(annotations[0].source, source);
    AddAnnotations(target.library, source, {}, /*replace=*/true);
  }
  EXPECT_TRUE(ReadAnnotations(target.library, target.Id("a.jpg")).empty());
}

TEST_F(Merging, HasFieldsWorkedOutAgainOnlyWhereTheyCameByOtherRules) {
  target.writer.AddRoot(temp / "others");
  target.library.SetSetting("fields of root 1", "ours");
  target.library.SetSetting("fields of root 2", "ours");
  one.library.SetSetting("fields of root 1", "ours");
  two.library.SetSetting("fields of root 1", "theirs");
  one.Put("a.jpg", 1);
  two.Put("b.jpg", 2);
  Merge({"one"});
  EXPECT_EQ(target.library.Setting("fields of root 1"), "ours");
  Merge({"two"});
  EXPECT_EQ(target.library.Setting("fields of root 1"), std::nullopt);
  EXPECT_EQ(target.library.Setting("fields of root 2"), "ours");
}

TEST(MergingImports, RefusesTwoVectorsOfOneName) {
  const TempFolder temp;
  Library ours(temp / "ours", OpenMode::kCreate);
  Library rounded(temp / "rounded", OpenMode::kCreate);
  Library theirs(temp / "theirs", OpenMode::kCreate);
  ImportRows(ours, {1, 2, 3, 4}, 2);
  ImportRows(rounded, {1, 2, 3.0001F, 4, 5, 6}, 2);
  ImportRows(theirs, {1, 2, 4, 3, 5, 6}, 2);
  LibraryWriter writer(ours);
  EXPECT_ERROR(Merger({{theirs.folder()}}).Into(writer), "'v1' is another vector");
  EXPECT_EQ(ours.Count().present, 2);
  EXPECT_EQ(Merger({{rounded.folder()}}).Into(writer).added, 1);
}

TEST(MergingNewShards, LabelsFollowRenamedAndSwappedFilesAndDeletedOnesGoMissing) {
  const TempFolder temp;
  fs::create_directories(temp / "photos");
  WriteFile(temp / "photos/b.jpg", "3");  // An empty folder would be an unplugged drive.
  FieldChange labels{"label"};
  {
    Made before(temp, "library");
    for (const auto& [path, value] :
         {std::pair{"1.jpg", 1}, {"2.jpg", 2}, {"a.jpg", 3}, {"gone.jpg", 4}}) {
      before.Put(path, value);
      labels.values.emplace_back(before.Id(path), std::format("was {}", path));
    }
    ApplyEdit(before.library, kWindowSource, {&labels, 1});
    Made shard(temp, "shard");
    BecomeShard(shard.library, {1, 1});
    for (const auto& [path, value] : {std::pair{"1.jpg", 2}, {"2.jpg", 1}, {"b.jpg", 3}}) {
      shard.Put(path, value, /*time=*/2);
    }
    shard.FinishAs({1, 1});
  }
  Made after(temp, "library");
  const std::vector shards{temp / "shard"};
  Merger(shards).Into(after.writer, {});
  const Column label = ReadColumn(after.library, "label");
  EXPECT_EQ(label.ValueOf(after.Id("1.jpg")), "was 2.jpg");
  EXPECT_EQ(label.ValueOf(after.Id("2.jpg")), "was 1.jpg");
  EXPECT_EQ(label.ValueOf(after.Id("b.jpg")), "was a.jpg");
  EXPECT_TRUE(after.library.Describe(after.Id("gone.jpg")).missing);
  EXPECT_EQ(after.library.Count().present, 3);
}

TEST_F(Merging, ResumesToTheSameLibraryAndFitsANewSpace) {
  constexpr std::size_t kRows = 5500;
  const std::vector<float> rows = ClusteredVectors({.count = kRows + 1, .dimension = 4});
  Library many(temp / "many", OpenMode::kCreate);
  Library last(temp / "last", OpenMode::kCreate);
  ImportRows(many, {rows.begin(), rows.end() - 4}, 4);
  ImportRows(last, {rows.end() - 4, rows.end()}, 4, kRows);
  Library library(temp / "merged", OpenMode::kCreate);
  LibraryWriter writer(library);
  const auto interrupt = [](MergePhase phase, std::size_t, std::size_t) {
    if (phase == MergePhase::kVectors) throw Error("killed");
  };
  EXPECT_ERROR(Merger({{many.folder()}}).Into(writer, interrupt), "killed");
  ASSERT_LT(library.Count().present, kRows);
  Merger({{many.folder()}}).Into(writer);
  EXPECT_EQ(ReadFile(temp / "merged/vectors-1.f32"), ReadFile(temp / "many/vectors-1.f32"));
  Collection::Prepare(writer);

  // One row more would not move a library of this size to a new space, but a merge does.
  const std::vector<float> before = Collection(library).space().Pack();
  Merger({{last.folder()}}).Into(writer);
  Collection::Prepare(writer);
  EXPECT_NE(Collection(library).space().Pack(), before);
  EXPECT_EQ(library.Find("v5500"), SpecimenId{kRows + 1});
}

TEST_F(Merging, NamesTheShardsThatAreMissingOrUnfinished) {
  one.FinishAs({1, 6});
  BecomeShard(two.library, {5, 6});
  EXPECT_ERROR(Merge(), "(missing: 2-4, 6; unfinished: 5)");
  EXPECT_ERROR(Merge({"two"}), "(missing: 1-4, 6; unfinished: 5)");
  EXPECT_ERROR(BecomeShard(one.library, {2, 6}), "is shard 1/6");
}

TEST_F(Merging, RefusesShardsOfOtherFoldersOrOptions) {
  one.FinishAs({1, 2});
  two.FinishAs({2, 2});
  two.library.SetSetting("name pattern", "{site}_*");
  EXPECT_ERROR(Merge(), "other options");
  two.writer.AddRoot(temp / "elsewhere");
  EXPECT_ERROR(Merge(), "are not complete");
}

TEST_F(Merging, RefusesAnotherEncoderByNameBeforeItWrites) {
  one.Put("a.jpg", 1);
  Made other(temp, "other", "other/model");
  other.Put("b.jpg", 2);
  EXPECT_ERROR(Merge({"one", "other"}),
               "from other/model, which do not compare with those from model");
  EXPECT_ERROR(Merge({"other"}), "other/model");
  EXPECT_TRUE(target.writer.Files().empty());
}

TEST_F(Merging, BlamesTheSourceThatIsDamaged) {
  one.Put("a.jpg", 1);
  fs::resize_file(temp / "one/vectors-1.f32", 3);
  EXPECT_ERROR(Merge(), "one: the library is damaged");
}

}  // namespace
}  // namespace akin
