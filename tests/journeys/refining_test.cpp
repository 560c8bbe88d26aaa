// The command line, as a script uses it.

#include <gmock/gmock.h>

#include "journeys/program.h"
#include "retrieval/base/files.h"
#include "support/folders.h"
#include "support/vectors.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

// Imported vectors: v<n> is in cluster n % 4.
class CommandLine : public testing::Test {
 protected:
  CommandLine() {
    Library library(temp / "library", OpenMode::kCreate);
    ImportRows(library, ClusteredVectors({}), 16);
  }

  static testing::Matcher<std::string> InCluster(int cluster) {
    return testing::Truly(
        [cluster](const std::string& name) { return std::stoi(name.substr(1)) % 4 == cluster; });
  }

  TempFolder temp;
  Program akin{temp / "library", {.directory = temp.path()}};
};

TEST_F(CommandLine, ABatchIsAConversationThatSurvivesBadLinesAndSeesNewConcepts) {
  Process batch(akin.Command({"search", "--batch", "-"}));
  const auto ask = [&](const std::string& line) {
    batch.Write(line + "\n");
    return ParseJson(batch.ReadLine());
  };
  EXPECT_EQ(ask(R"({"image": "v1", "k": 3})").at("results").size(), 3);
  EXPECT_TRUE(ask("{oops").contains("error"));
  EXPECT_THAT(ask(R"({"concepts": {"two": 1}})").at("error").get<std::string>(),
              HasSubstr("no concept"));
  akin.Line({"concept", "add", "two", "--positive", "v2", "v6", "v10"});
  const Json reply = ask(R"({"concepts": {"two": 1}, "suggest": 2})");
  EXPECT_THAT(reply.at("results").at(19).at("path").get<std::string>(), InCluster(2));
  EXPECT_EQ(reply.at("suggestions").size(), 2);
  EXPECT_EQ(batch.Wait().status, 0);
}

TEST_F(CommandLine, RefinesWithHistoryAndTeachesFromTheMarks) {
  const Json first = akin.Line({"refine", "v1"}).at("results");
  akin.Line({"refine", "--like", "v5", "v9", "--unlike", "v2", "--save", "ones"});
  EXPECT_EQ(akin.Line({"refine", "--undo"}).at("results"), first);
  akin.Line({"refine", "--unlike", "v5"});
  const std::vector<Json> steps = akin.Lines({"history"});
  ASSERT_EQ(steps.size(), 4);
  EXPECT_EQ(steps[2].at("parent"), steps[3].at("parent"));

  EXPECT_EQ(akin.Search({"--saved", "ones"}),
            akin.Search({"v1", "--like", "v5", "v9", "--unlike", "v2"}));
  EXPECT_EQ(akin.Line({"concept", "add", "a=b", "--saved", "ones"}).at("positives"), 3);
  EXPECT_THAT(akin.Search({"--concept", "a=b=1"}), Each(InCluster(1)));
  EXPECT_THAT(akin.Search({"--concept", "a=b=-1"}), Each(Not(InCluster(1))));
}

TEST_F(CommandLine, ExitsWithTwoForWrongUsageAndOneForAFailureAndSaysOneLine) {
  const std::vector<std::pair<std::vector<std::string>, int>> cases{
      {{"search", "--nonsense"}, 2},
      {{"search", "v1", "-k", "0"}, 2},
      {{"search", ""}, 2},
      {{"search", "v1", "--like", "--exact"}, 2},
      {{"search", "--batch", "-", "--csv", "a.csv"}, 2},
      {{"search", "v1", "--region", "1,2,3"}, 2},
      {{"search", "--where", "a b"}, 1},
      {{"search", "two\nlines.jpg"}, 1},
      {{"import", "table", "nowhere.csv"}, 1}};
  for (const auto& [arguments, status] : cases) {
    const Outcome outcome = akin.Run(arguments);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  }
}

TEST_F(CommandLine, AMistypedFolderMakesNoLibrary) {
  EXPECT_EQ(Program(temp / "new").Run({"index", (temp / "phtos").string()}).status, 1);
  EXPECT_FALSE(fs::exists(temp / "new"));
}

TEST_F(CommandLine, WritesThroughALinkAndKeepsItsOutputClean) {
  WriteFile(temp / "real.csv", "old");
  fs::create_symlink("real.csv", temp / "link.csv");
  EXPECT_EQ(akin.Run({"export", "table", "-o", "link.csv"}).out, "");
  EXPECT_TRUE(fs::is_symlink(temp / "link.csv"));
  EXPECT_THAT(ReadFile(temp / "real.csv"), testing::StartsWith("path\r\nv0\r\n"));
}

TEST_F(CommandLine, TakesTheCommonOptionsBeforeTheCommandToo) {
  EXPECT_TRUE(ParseJson(akin.Run({"--json", "info"}).out).contains("images"));
}

}  // namespace
}  // namespace akin
