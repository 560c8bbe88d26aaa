// A library on two real PostgreSQL servers, searched by someone who has no library.

#include <array>
#include <filesystem>

#include "journeys/indexing_journey.h"
#include "retrieval/base/files.h"
#include "support/postgres_server.h"
#include "support/slides.h"

namespace akin {
namespace {

using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

class Publishing : public IndexingJourney {
 protected:
  static Words With(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  void ExpectAsInTheLibrary(const Words& query, double tolerance = 0.01) const {
    const Json expected = akin.Line(With({"search"}, query)).at("results");
    const Json found = colleague.Line(With({"search", "--published", "ours"}, query)).at("results");
    ASSERT_GT(expected.size(), 2);
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      EXPECT_NEAR(found[i].at("score").get<double>(), expected[i].at("score").get<double>(),
                  tolerance);
    }
    EXPECT_EQ(found[0].at("path"), expected[0].at("path"));
    EXPECT_EQ(found[0].contains("region"), expected[0].contains("region"));
  }

  std::array<PostgresServer, 2> servers;
  Words named{"--server", servers[0].Url(), "--server", servers[1].Url()};
  Program colleague{home / "none",
                    {.directory = home.path(),
                     .environment = {{"AKIN_SERVERS", servers[1].Url() + " " + servers[0].Url()}}}};
};

TEST_F(Publishing, AColleagueGetsTheLibrarysAnswersOrAnErrorAndNoPasswordIsKept) {
  const auto photos = PutMany(16);
  Put("outside.jpg", 77);
  akin.Line(index);
  std::string table = "path,tray\n";
  for (std::size_t i = 0; i < photos.size(); ++i) {
    table += photos[i].string() + ",t" + std::to_string(i % 5) + "\n";
  }
  WriteFile(home / "trays.csv", table);
  akin.Line({"import", "table", "trays.csv"});
  akin.Line({"concept", "add", "Odd", "--positive", photos[1], photos[3], photos[5]});
  EXPECT_EQ(akin.Line(With({"publish", "ours"}, named)).at("images"), photos.size());

  const std::string relative = std::filesystem::relative(photos[2], home.path());
  for (const Words& query :
       {Words{relative, "--other", "tray", "--one-per", "tray"},
        Words{"outside.jpg", "--like", photos[4], "--unlike", photos[6], "--concept", "odd=0.5"},
        Words{photos[7], "--region", "4,4,30,30", "--like", photos[8], "--where", "tray != t1"},
        Words{photos[9], "--ignore", "tray", "-k", "5"}}) {
    ExpectAsInTheLibrary(query);
  }

  Process batch(colleague.Command(With({"search", "--published", "ours", "--batch", "-"}, named)));
  const auto ask = [&] {
    batch.Write("{\"k\": 99}\n");
    return batch.ReadLine();
  };
  EXPECT_EQ(ParseJson(ask()).at("results").size(), photos.size());
  servers[0].Stop();
  EXPECT_THAT(ask(), AllOf(HasSubstr("\"error\""), Not(HasSubstr(PostgresServer::kPassword))));
  servers[0].Start();
  EXPECT_EQ(ParseJson(ask()).at("results").size(), photos.size());

  for (const Words& misplaced :
       {Words{"publish", "ours", servers[0].Url()}, Words{"publish", servers[0].Url()}}) {
    const Outcome refused = colleague.Run(misplaced);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, Not(HasSubstr(PostgresServer::kPassword)));
  }
  EXPECT_FALSE(std::filesystem::exists(home / "none"));
  for (const auto& file : std::filesystem::recursive_directory_iterator(home / "library")) {
    if (!file.is_regular_file()) continue;
    EXPECT_EQ(ReadFile(file).find(PostgresServer::kPassword), std::string::npos) << file;
  }
  colleague.Line({"publish", "ours", "--remove"});
  EXPECT_EQ(colleague.Run({"search", "--published", "ours"}).status, 1);
}

TEST_F(Publishing, LinksSlidesAndHiddenCopiesMeanWhatTheyDoInTheLibrary) {
  namespace fs = std::filesystem;
  const auto photos = PutMany(6);
  fs::copy(photos[0], home / "photos/twin.jpg");
  Put("elsewhere/a.jpg", 70);
  Put("elsewhere/b.jpg", 71);
  WriteSvs(home / "elsewhere/case.svs", {512, 256}, TissueIn({64, 64, 384, 128}));
  fs::create_directory_symlink(home / "elsewhere", home / "photos/link");
  fs::create_directory_symlink(home / "photos", home / "alias");
  akin.Line(With(index, {"--tile", "64"}));
  akin.Lines({"duplicates", "--hide", "--where", "slide is missing"});
  akin.Line(With({"publish", "ours"}, named));

  ExpectAsInTheLibrary({"photos/link/a.jpg", "--like", "alias/link/b.jpg", "-k", "99"});
  ExpectAsInTheLibrary({"alias/link/a.jpg", "--other", "folder", "-k", "99"});
  ExpectAsInTheLibrary({"photos/link/case.svs", "--region", "140,70,20,20"}, 0.003);
  ExpectAsInTheLibrary({"photos/link/case.svs", "--other", "slide", "-k", "99"});
  EXPECT_THAT(
      colleague.Run({"search", "--published", "ours", "--where", "hidden_copy_of is not missing"})
          .err,
      HasSubstr("no field 'hidden_copy_of'"));
  fs::rename(home / "photos", home / "unplugged");
  ExpectAsInTheLibrary({"photos/link/a.jpg"});
}

}  // namespace
}  // namespace akin
