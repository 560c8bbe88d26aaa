// Folders as people keep them, from indexing to export.

#include <algorithm>
#include <set>

#include "indexer/image/decode.h"
#include "journeys/indexing_journey.h"
#include "retrieval/base/files.h"
#include "retrieval/table/csv.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Folders : public IndexingJourney {
 protected:
  std::string Path(const std::string& name) const { return (home / "photos" / name).string(); }

  void Label(const std::string& name) const {
    WriteFile(home / "labels.csv", "path,label\n" + name + ",rare\n");
    akin.Lines({"import", "table", "labels.csv"});
  }

  std::vector<std::string> Labelled(const std::string& query) const {
    return akin.Search({query, "--where", "label = 'rare'"});
  }
};

const char* const kLatin1 = "K\344fer.jpg";
const char* const kComposed = "K\303\244fer.jpg";
const char* const kDecomposed = "Ka\314\210fer.jpg";

TEST_F(Folders, OddNamesLeadBackToTheirFilesFromJsonAndFromTables) {
  std::set<std::string> paths;
  for (const char* name :
       {kLatin1, kComposed, kDecomposed, "a \"b\", c.jpg", "it's.jpg", "a\nb\t.jpg", "<b>&.jpg",
        "50% #1?.jpg", "scan[1].tif", "=1+1.jpg", "-5C.jpg", "@a.jpg", "back\\slash.jpg",
        "2023/IMG_1.JPG", "2024/IMG_1.JPG", "a.jpg", "A.JPG"}) {
    Put(std::string("photos/") + name, static_cast<int>(paths.size()));
    paths.insert(Path(name));
  }
  EXPECT_EQ(akin.Line(index)["added"], paths.size());

  // A query leaves out its own image, so each reply shows which image the name led to.
  Process server(akin.Command({"search", "--batch", "-"}));
  for (const std::string& path : paths) {
    server.Write(DumpJson({{"image", path}, {"k", 99}}) + "\n");
    const Json reply = ParseJson(server.ReadLine());
    std::multiset<std::string> seen{path};
    for (const Json& result : reply.at("results"))
      seen.insert(result.at("path").get<std::string>());
    EXPECT_TRUE(std::ranges::equal(seen, paths)) << path;
  }

  akin.Lines({"export", "table", "-o", "out.csv"});
  const Table table = ReadTable(home / "out.csv", "path");
  std::string numbered = "path,row\n";
  for (const Table::Row& row : table.rows) {
    numbered += CsvLine(std::vector{row.cells[table.key], std::to_string(row.line)});
  }
  WriteFile(home / "in.csv", numbered);
  akin.Lines({"import", "table", "in.csv"});
  EXPECT_EQ(akin.Search({"photos/a.jpg", "--where", "row > 0", "-k", "99"}).size(),
            paths.size() - 1);

  akin.Lines({"view", Path(kLatin1), "-o", "seen.png"});
  EXPECT_EQ(Decode(home / "seen.png").image.rgb, Decode(Path(kLatin1)).image.rgb);
}

TEST_F(Folders, ADecomposedNameIsFoundWhenTypedComposed) {
  PutMany(2);
  Put(std::string("photos/") + kDecomposed, 9);
  akin.Line(index);
  Label(Path(kComposed));
  EXPECT_THAT(Labelled("photos/0000.jpg"), ElementsAre(Path(kDecomposed)));
  EXPECT_EQ(akin.Search({Path(kComposed)}).size(), 2);
}

TEST_F(Folders, OnlyRealTroubleIsReported) {
  PutMany(2);
  Put("photos/@eaDir/0000.jpg/SYNOPHOTO_THUMB_M.jpg", 0);
  WriteFile(Path("._0000.jpg"), std::string("\0\5\26\7", 4));
  WriteFile(Path("notes.txt"), "Collected in May.");
  WriteFile(Path(kLatin1), ReadFile(Path("0000.jpg")).substr(0, 900));
  fs::create_directory_symlink(".", Path("loop"));
  fs::create_symlink("missing", Path("gone.jpg"));
  const Json report = akin.Line(index);
  EXPECT_EQ(report["added"], 2);
  ASSERT_EQ(report["skipped"].size(), 2);
  EXPECT_EQ(report["skipped"][0]["path"], Path(kLatin1));
  EXPECT_THAT(report["skipped"][0]["cause"].get<std::string>(), HasSubstr("truncated"));
  EXPECT_EQ(report["skipped"][1]["path"], Path("gone.jpg"));

  Put(std::string("photos/") + kLatin1, 7);  // Its copy is now complete.
  EXPECT_EQ(akin.Line({"index"})["added"], 1);
}

TEST_F(Folders, ALibraryAmongItsImagesDoesNotIndexItself) {
  PutMany(3);
  const Program inside(home / "photos/library");
  inside.Line(index);
  inside.Lines({"view", Path("0000.jpg"), "-o", Path("library/export.png")});
  EXPECT_EQ(DumpJson(inside.Line(index)),
            R"({"added":0,"changed":0,"moved":0,"unchanged":3,"missing":0,"skipped":[]})");
}

TEST_F(Folders, TidyingUpNeedsNoModel) {
  PutMany(4);
  akin.Line(index);
  Label("photos/0001.jpg");
  fs::remove_all(home / "model");
  fs::create_directory(Path("rare"));
  fs::rename(Path("0001.jpg"), Path("rare/first.jpg"));
  fs::remove(Path("0002.jpg"));
  EXPECT_EQ(DumpJson(akin.Line({"index"})),
            R"({"added":0,"changed":0,"moved":1,"unchanged":2,"missing":1,"skipped":[]})");
  EXPECT_THAT(Labelled("photos/0000.jpg"), ElementsAre(Path("rare/first.jpg")));
}

TEST_F(Folders, AMovedRootIsFollowedByEitherCommandWithoutTheModel) {
  PutMany(4);
  akin.Line(index);
  Label("photos/0001.jpg");
  fs::remove_all(home / "model");
  std::string place = "photos";
  for (const std::string command : {"relocate", "index"}) {
    fs::rename(home / place, home / (place + " moved"));
    place += " moved";
    const Outcome lost = akin.Run({"index"});
    EXPECT_EQ(lost.status, 1);
    EXPECT_THAT(lost.err, HasSubstr("akin relocate"));
    akin.Line({command, place});
    EXPECT_THAT(Labelled(place + "/0000.jpg"), ElementsAre((home / place / "0001.jpg").string()));
    EXPECT_EQ(akin.Line({"index"})["unchanged"], 4);
  }
}

TEST_F(Folders, APatternsFieldsCanBeSearched) {
  Put("photos/kew_2023_1.jpg", 1);
  Put("photos/kew_2024_1.jpg", 2);
  Put("photos/wisley_2024_1.jpg", 3);
  akin.Line(index);
  akin.Line({"index", "--pattern", "{site}_{year}_*"});
  EXPECT_THAT(akin.Search({Path("wisley_2024_1.jpg"), "--where", "site = 'kew' and year > 2023"}),
              ElementsAre(Path("kew_2024_1.jpg")));
  EXPECT_EQ(akin.Run({"index", "--pattern", "{site"}).status, 2);
}

TEST_F(Folders, AReplacementThatCannotBeDoneKeepsTheVectors) {
  PutMany(3);
  akin.Line(index);
  EXPECT_EQ(akin.Run({"index", "phtos", "--replace", "--margin", "5"}).status, 1);
  fs::rename(home / "photos", home / "away");
  EXPECT_EQ(akin.Run({"index", "--replace", "--margin", "5"}).status, 1);
  EXPECT_EQ(akin.Line({"info"})["images"], 3);
  fs::rename(home / "away", home / "photos");
  fs::create_directory(home / "empty");
  akin.Line({"index", "empty"});
  EXPECT_EQ(akin.Line({"index", "--replace", "--margin", "5"})["changed"], 3);
}

TEST_F(Folders, AnExampleIsOneImageHoweverItsPathIsSpelled) {
  PutMany(3);
  Put("other/a.jpg", 7);
  Put("outside/b.jpg", 8);
  fs::create_directory_symlink(home / "other", Path("more"));
  akin.Line(index);
  EXPECT_EQ(akin.Line({"concept", "add", "c", "--positive", "photos/more", "photos/more/a.jpg",
                       "outside", "./other/../outside/b.jpg"})["positives"],
            2);
  EXPECT_EQ(akin.Line({"concept", "add", "c", "--forget", "./outside/b.jpg"})["positives"], 1);
}

TEST_F(Folders, NoOutputOverwritesAnImageOrTheLibrary) {
  PutMany(3);
  akin.Line(index);
  akin.Line({"concept", "add", "c", "--positive", Path("0000.jpg")});
  fs::create_symlink(Path("0001.jpg"), home / "link");
  const std::string original = ReadFile(Path("0001.jpg"));
  for (std::vector<std::string> command :
       std::vector<std::vector<std::string>>{{"export", "table", "-o"},
                                             {"export", "vectors", "-o"},
                                             {"concept", "export", "-o"},
                                             {"search", "--html"},
                                             {"view", Path("0000.jpg"), "-o"}}) {
    command.emplace_back();
    for (const char* target : {"link", "library/akin.sqlite"}) {
      command.back() = target;
      EXPECT_THAT(akin.Run(command).err, HasSubstr("choose another name")) << command[0];
    }
  }
  EXPECT_EQ(ReadFile(Path("0001.jpg")), original);
}

TEST_F(Folders, ATableNamesImagesFromTheWorkingDirectoryAndEachOnlyOnce) {
  PutMany(3);
  akin.Line(index);
  fs::rename(Path("0001.jpg"), Path("0002.jpg"));
  akin.Line(index);
  fs::create_directory(home / "tables");
  WriteFile(home / "tables/t.csv", "path,note\n../" + home.path().filename().string() +
                                       "/photos/0000.jpg, a \n0002.jpg ,b\n");
  EXPECT_EQ(akin.Line({"import", "table", "tables/t.csv"})["matched"], 2);
  akin.Lines({"export", "table", "-o", "out.csv"});
  EXPECT_EQ(ReadFile(home / "out.csv"), "path,folder,note\r\n" + Path("0000.jpg") +
                                            ",photos,\" a \"\r\n" + Path("0002.jpg") +
                                            ",photos,b\r\n");
}

}  // namespace
}  // namespace akin
