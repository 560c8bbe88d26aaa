#include <format>

#include "journeys/indexing_journey.h"
#include "retrieval/base/files.h"
#include "retrieval/store/parts.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Shards : public IndexingJourney {
 protected:
  Shards() {
    for (int number = 0; number < 40; ++number) {
      Put(std::format("photos/{}/site{}_{}.jpg", number % 3 == 0 ? "a" : "a b", number % 2, number),
          number);
    }
    Put("elsewhere/site0_linked.jpg", 50);
    fs::create_directory_symlink(home / "elsewhere", home / "photos/a link");
    WriteFile(home / "photos/broken.jpg", "not an image");
    index.insert(index.end(), {"--margin", "0,0,15,0", "--pattern", "{site}_*"});
  }

  Json IndexShard(int number) const {
    std::vector<std::string> arguments = index;
    arguments.insert(arguments.end(), {"--shard", std::format("{}/3", number)});
    return Program(home / "shards" / std::to_string(number)).Line(arguments);
  }

  std::vector<Json> Replies(const Program& program) const {
    const std::string image = (home / "photos/a/site0_0.jpg").string();
    const std::string other = (home / "photos/a b/site1_1.jpg").string();
    std::string queries;
    for (const Json& query :
         {Json{{"k", 100}}, Json{{"image", image}, {"k", 100}},
          Json{{"image", image}, {"unlike", {other}}, {"where", "site = site1"}},
          Json{{"image", image}, {"region", {8, 8, 30, 20}}}}) {
      queries += DumpJson(query) + '\n';
    }
    WriteFile(home / "queries", queries);
    std::vector<Json> replies = program.Lines({"search", "--batch", (home / "queries").string()});
    for (Json& reply : replies) {
      EXPECT_GE(reply.at("results").size(), 10);
      reply.erase("ms");
    }
    return replies;
  }

  // Does what Slurm would with the jobs of `akin index FOLDER --slurm 1`.
  void RunJobs(const std::string& folder) const {
    for (const Json& job :
         akin.Lines({"index", folder, "--model", "model", "--slurm", "1", "--dry-run"})) {
      RunJob(job);
    }
  }

  static void RunJob(const Json& job) {
    const Outcome outcome =
        Process({"sh", "-c", job["script"]},
                {.environment = {{"SLURM_ARRAY_TASK_ID", "1"}, {"SLURM_CPUS_PER_TASK", "1"}}})
            .Wait();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  Program whole{home / "whole"};
};

TEST_F(Shards, MergeIntoTheLibraryThatOneMachineBuilds) {
  const Json expected = whole.Line(index);
  IndexShard(3);
  IndexShard(1);
  EXPECT_EQ(Program(home / "shards/3").Line({"info"})["shard"], "3/3");
  const Outcome early = akin.Run({"merge", "shards"});
  EXPECT_EQ(early.status, 1);
  EXPECT_THAT(early.err, HasSubstr("missing: 2"));
  EXPECT_FALSE(fs::exists(home / "library"));

  EXPECT_LT(IndexShard(2)["added"], 25);
  const Json merged = akin.Line({"merge", "shards"});
  EXPECT_EQ(merged["added"], 41);
  EXPECT_EQ(merged["skipped"], expected["skipped"]);
  EXPECT_EQ(Replies(akin), Replies(whole));
  EXPECT_EQ(ReadFile(home / "library/regions-1.i8"), ReadFile(home / "whole/regions-1.i8"));
  EXPECT_EQ(akin.Line({"index"})["unchanged"], 41);
}

TEST_F(Shards, TakeUpWhatHasChangedSince) {
  for (int number = 1; number <= 3; ++number) IndexShard(number);
  akin.Line({"merge", "shards"});
  Put("photos/site0_new.jpg", 60);
  Put("photos/a/site0_0.jpg", 61);
  fs::last_write_time(home / "photos/a/site0_0.jpg",
                      fs::file_time_type::clock::now() - std::chrono::hours(100));
  fs::remove(home / "photos/a/site1_3.jpg");
  int added = 0;
  for (int number = 1; number <= 3; ++number) added += IndexShard(number)["added"].get<int>();
  EXPECT_EQ(added, 1);
  const Json merged = akin.Line({"merge", "shards"});
  EXPECT_EQ(merged["changed"], 1);
  EXPECT_EQ(merged["missing"], 1);
  whole.Line(index);
  EXPECT_EQ(Contents(), Contents("whole"));
}

TEST_F(Shards, ARunOnOneFolderLeavesTheOthersAsTheLibraryHasThem) {
  Put("first/old.jpg", 70);
  Put("first/leaving.jpg", 71);
  Put("second/b.jpg", 72);
  WriteFile(home / "first/broken.jpg", "not an image");
  RunJobs("first");
  fs::rename(home / "first/old.jpg", home / "first/new.jpg");
  fs::remove(home / "first/broken.jpg");
  akin.Line({"index"});
  fs::rename(home / "first/leaving.jpg", home / "second/arrived.jpg");
  RunJobs("second");
  whole.Line({"index", (home / "first").string(), (home / "second").string(), "--model", index[3]});
  EXPECT_EQ(Contents(), Contents("whole"));
  const Library library(home / "library");
  EXPECT_EQ(library.Count().missing, 0);
  EXPECT_TRUE(library.Skipped().empty());
  EXPECT_THAT(akin.Run({"merge", "library.shards", "--within", "third"}).err, HasSubstr("third"));
}

TEST_F(Shards, AnUnpluggedFolderKeepsItsImages) {
  Put("first/a.jpg", 70);
  Put("drive/b.jpg", 71);
  Put("drive/c.jpg", 72);
  akin.Line({"index", "first", "drive", "--model", "model"});
  fs::copy_file(home / "drive/b.jpg", home / "first/copy.jpg");
  fs::rename(home / "drive", home / "unplugged");
  fs::create_directory(home / "drive");
  for (const Json& job : akin.Lines({"index", "--model", "model", "--slurm", "1", "--dry-run"}))
    RunJob(job);
  const Library library(home / "library");
  EXPECT_EQ(library.Count().present, 4);
  EXPECT_TRUE(library.Find((home / "drive/b.jpg").string()));
}

TEST_F(Shards, AMergeWithinAFolderTakesNothingOfTheOthers) {
  Put("first/a.jpg", 70);
  Put("second/b.jpg", 71);
  whole.Line({"index", (home / "first").string(), (home / "second").string(), "--model", index[3]});
  fs::rename(home / "first", home / "moved");
  fs::create_directory_symlink(home / "moved", home / "first");
  EXPECT_THAT(akin.Run({"merge", "whole", "--within", "first", "--within", "typo"}).err,
              HasSubstr("typo"));
  EXPECT_EQ(akin.Line({"merge", "whole", "--within", "first/"})["added"], 1);
  EXPECT_EQ(Library(home / "library").Roots().size(), 1);
}

TEST_F(Shards, TheMergeEmbedsTheObjectsThatShardsKnowNothingOf) {
  const std::string photo = (home / "first/a.jpg").string();
  Put("first/a.jpg", 70);
  RunJobs("first");
  whole.Line({"index", (home / "first").string(), "--model", index[3]});
  for (const char* name : {"library", "whole"}) {
    Library library(home / name);
    LibraryWriter writer(library);
    AddParts(writer, {{{library.Find(photo).value_or(SpecimenId{}), "bee", {8, 8, 30, 20}}}});
  }
  fs::rename(home / "model", home / "away");
  EXPECT_EQ(akin.Line({"merge", "library.shards"})["waiting"], 1);
  fs::rename(home / "away", home / "model");
  EXPECT_EQ(akin.Line({"merge", "library.shards"})["waiting"], 0);
  whole.Line({"index"});
  EXPECT_TRUE(Contents().contains(photo + "#bee"));
  EXPECT_EQ(Contents(), Contents("whole"));
}

TEST_F(Shards, JobScriptsTakeEveryPathAndOptionAsText) {
  const std::string odd = "it's $(touch x) `y` \"%a\"\n#SBATCH";
  Put(odd + "/site0_a.jpg", 1);
  const Program program(home / (odd + " library"), {.directory = home.path()});
  const std::vector<Json> jobs =
      program.Lines({"index", odd, "--model", "model", "--no-regions", "--pattern", "{site}_*",
                     "--slurm", "1", "--sbatch", "--comment=a b", "--dry-run"});
  ASSERT_EQ(jobs.size(), 2);
  EXPECT_EQ(program.Run({"info"}).status, 1);
  for (const Json& job : jobs) {
    EXPECT_THAT(job["command"].get<std::vector<std::string>>(), testing::Contains("--comment=a b"));
    RunJob(job);
  }
  const Json info = program.Line({"info"});
  EXPECT_EQ(info["images"], 1);
  EXPECT_EQ(info["regions"], false);
  EXPECT_EQ(info["fields"], Json::array({"folder", "site"}));
  EXPECT_FALSE(fs::exists(home / "x"));
}

}  // namespace
}  // namespace akin
