#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "journeys/program.h"
#include "retrieval/base/files.h"
#include "retrieval/base/text.h"
#include "retrieval/search/collection.h"
#include "support/errors.h"
#include "support/folders.h"
#include "support/loopback_server.h"
#include "support/tiny_model.h"
#include "workspace/indexing.h"
#include "workspace/proposing.h"
#include "workspace/searching.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

std::string SampleFile(const std::string& name) {
  return ReadFile(SourceFolder() / "assets/sample" / name);
}

// The model knows the meaning of no word, but each phrase scores the images in a way of its own.
class Words : public testing::Test {
 protected:
  Words() {
    fs::create_directories(temp / "images");
    for (const char* kind : {"coins", "galaxies", "retina"}) {
      fs::copy(SourceFolder() / "assets/sample" / kind, temp / "images" / kind);
    }
    WriteTinyModel(temp / "model", {.kind = "siglip"});
    Index(workspace, {.folders = {temp / "images"}}, {.model = (temp / "model").string()});
  }

  std::vector<std::string> Names(Query query) {
    query.k = 100;
    std::vector<std::string> names;
    for (const Result& result : Search(workspace, query)) names.push_back(result.name);
    return names;
  }

  // The mean place, in the phrase's own ranking, of a query's first 20 results.
  double MeanPlace(const Query& query) {
    const std::vector<std::string> own = Names({.text = phrase});
    const std::vector<std::string> found = Names(query);
    double sum = 0;
    for (std::size_t i = 0; i < 20; ++i) sum += std::ranges::find(own, found.at(i)) - own.begin();
    return sum / 20;
  }

  TempFolder temp;
  Workspace workspace{temp / "library", {.mode = OpenMode::kCreate}};
  Program akin{temp / "library", {.environment = {{"AKIN_IMAGE_KEY", "s3cret-key"}}}};
  std::string phrase = "a round thing";
};

TEST_F(Words, ALassoLeavesNoTraceInLaterSearches) {
  const std::vector<std::string> ranked = Names({.text = phrase});
  const Query marked{.text = phrase, .like = {{ranked.back()}}};
  Workspace other(temp / "library");
  const Selection worst({other.library().Find(ranked.back()).value_or(SpecimenId{})});
  EXPECT_THAT(SearchWithin(other, {.text = phrase}, worst), SizeIs(1));
  EXPECT_EQ(Search(other, marked).back().score, Search(workspace, marked).back().score);
}

TEST_F(Words, AloneTheyRankByTheModelsCosine) {
  const std::vector<float> words = workspace.encoder()->EmbedText({&phrase, 1}).front();
  const auto dot = [](const auto& a, const auto& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  const auto collection = workspace.collection();
  std::vector<double> cosines;
  for (const SpecimenId id : collection->specimens()) {
    const auto image = collection->Stored(id);
    cosines.push_back(dot(image, words) / std::sqrt(dot(image, image) * dot(words, words)));
  }
  std::ranges::sort(cosines, std::greater());
  const Json reply = akin.Line({"search", "--text", phrase, "-k", "10", "--save", "round"});
  ASSERT_THAT(reply["results"], SizeIs(10));
  for (int i = 0; i < 10; ++i)
    EXPECT_NEAR(reply["results"][i]["score"].get<double>(), cosines[i], 1e-5);
  EXPECT_EQ(akin.Line({"search", "--saved", "round"})["results"], reply["results"]);
  WriteFile(temp / "batch", DumpJson({{"text", phrase}, {"k", 10}}) + "\n");
  EXPECT_EQ(akin.Line({"search", "--batch", temp / "batch"})["results"], reply["results"]);
}

TEST_F(Words, TheyPullEveryOtherKindOfSearchTheirWay) {
  const std::string far = Names({.text = phrase}).at(45);
  Teach(workspace, {.name = "shiny", .positive_where = "folder = coins"});
  const double strength = MeanPlace({.concepts = {{"shiny", 1}}}) > 30 ? 0.5 : -0.5;
  for (Query query : {Query{far}, Query{far, Rect{10, 10, 30, 30}}, Query{.like = {{far}}},
                      Query{.concepts = {{"shiny", strength}}}}) {
    const double without = MeanPlace(query);
    query.text = phrase;
    EXPECT_LT(MeanPlace(query), without) << DumpJson(ToJson(query));
    EXPECT_GT(MeanPlace(query), MeanPlace({.text = phrase})) << DumpJson(ToJson(query));
  }
  EXPECT_THAT(Names({.text = phrase, .where = "folder = retina"}),
              testing::AllOf(SizeIs(24), Each(HasSubstr("retina"))));
  EXPECT_THAT(Names({.text = phrase, .one_per = "folder"}), SizeIs(3));
}

TEST_F(Words, MarksCorrectThem) {
  const auto kind = [](const fs::path& name) { return name.parent_path(); };
  const std::vector<std::string> before = Names({.text = phrase});
  const fs::path wanted = kind(before.back());
  Query query{.text = phrase};
  for (std::size_t i = 0; i < before.size(); i += 3) {
    (kind(before[i]) == wanted ? query.like : query.unlike).push_back({before[i]});
  }
  const std::vector<std::string> after = Names(query);
  EXPECT_LT(std::ranges::count(std::span(before).first(10), wanted, kind), 3);
  EXPECT_GT(std::ranges::count(std::span(after).first(10), wanted, kind), 7);
}

TEST_F(Words, AModelThatReadsNoneSaysSo) {
  EXPECT_TRUE(ReadsText(workspace.library()));
  WriteTinyModel(temp / "plain");
  Index(workspace, {.folders = {temp / "images"}},
        {.model = (temp / "plain").string(), .replace = true});
  EXPECT_FALSE(ReadsText(workspace.library()));
  EXPECT_ERROR(Names({.text = phrase}), "siglip");
}

TEST_F(Words, APhrasesMatchesAwaitConfirmation) {
  const std::vector<std::string> best = Names({.text = phrase});
  const Json added = akin.Line({"concept", "add", "round", "--text", phrase, "-k", "3"});
  EXPECT_THAT(added["unconfirmed"], ElementsAre(best[0], best[1], best[2]));
  EXPECT_EQ(added["reliable"], false);
  akin.Lines({"concept", "rename", "round", "disc"});
  const Json judged = akin.Line({"concept", "add", "disc", "--positive", best[0], "--negative",
                                 best[1], "--text", phrase, "-k", "1"});
  EXPECT_THAT(judged["unconfirmed"], ElementsAre(best[2], best[3]));
  const Json confirmed = akin.Line({"concept", "add", "disc", "--confirm"});
  EXPECT_THAT(confirmed["unconfirmed"], IsEmpty());
  EXPECT_EQ(confirmed["positives"], 3);
  EXPECT_EQ(confirmed["negatives"], 1);
}

TEST_F(Words, ANamedServerDrawsPrototypesAndAloneSeesTheKey) {
  const LoopbackServer files(
      [](const std::string&) { return HttpReply{.body = SampleFile("cell/cell-02.jpg")}; });
  const LoopbackServer server([&](const std::string& path) {
    const Json data = Json::array({Json{{"b64_json", Base64(SampleFile("cell/cell-01.jpg"))}},
                                   Json{{"url", files.url() + "/2.jpg"}}});
    return HttpReply{.status = path == "/v1/images/generations" ? 200 : 404,
                     .body = DumpJson({{"data", data}})};
  });
  const Json added = akin.Line({"concept", "add", "cell", "--generate", "a \"cell\"", "--server",
                                server.url() + "/v1/", "--server-model", "sd", "-k", "3"});
  EXPECT_EQ(added["positives"], 2);  // It then repeats itself.
  EXPECT_THAT(added["unconfirmed"], SizeIs(2));
  EXPECT_THAT(server.requests().at(0),
              testing::AllOf(testing::StartsWith("POST"), HasSubstr("Bearer s3cret-key"),
                             HasSubstr(R"({"model":"sd","n":3,"prompt":"a \"cell\""})")));
  EXPECT_THAT(files.requests(), Each(Not(HasSubstr("s3cret"))));
  for (const auto& entry : fs::recursive_directory_iterator(temp / "library")) {
    EXPECT_TRUE(entry.is_directory() || ReadFile(entry).find("s3cret") == std::string::npos);
  }
}

TEST_F(Words, AServersFailureIsNamedAndTeachesNothing) {
  const std::vector<std::pair<HttpReply, std::string>> failures{
      {{401, "", R"({"error": {"message": "s3cret-*** is wrong"}})"}, "AKIN_IMAGE_KEY"},
      {{400, "", R"({"error": {"message": "no such\nsize"}})"}, "no such size"},
      {{500, "", R"({"error": "I choked on s3cret-key"})"}, "500"},
      {{200, "", "<html>"}, "sent no images"},
      {{200, "", std::string(100'000, '[')}, "too deep"},
      {{200, "", R"({"data": [{"b64_json": "bm8gcGljdHVyZQ=="}]})"}, "cannot be read"},
      {{200, "", R"({"data": [{"url": "picture.png"}]})"}, "neither"}};
  std::atomic<std::size_t> next = 0;
  const LoopbackServer server([&](const std::string&) { return failures.at(next++).first; });
  for (const auto& [reply, cause] : failures) {
    EXPECT_THAT(
        [&] {
          GeneratePrototypes(workspace,
                             {.server = server.url(), .prompt = "a", .key = "s3cret-key"});
        },
        testing::ThrowsMessage<Error>(testing::AllOf(HasSubstr(cause), Not(HasSubstr("s3cret")))));
  }
  EXPECT_EQ(akin.Run({"concept", "add", "cell", "--generate", "a cell"}).status, 2);
  EXPECT_THAT(ListConcepts(workspace.library()), IsEmpty());
}

}  // namespace
}  // namespace akin
