// On real servers. The oracle is the same search in the library, whose ranking has its own tests.

#include "retrieval/published/publication.h"

#include <gmock/gmock.h>

#include <array>

#include "retrieval/search/filter.h"
#include "support/errors.h"
#include "support/postgres_server.h"
#include "support/vectors.h"

namespace akin {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::size_t kImages = 900;

class Published : public testing::Test {
 protected:
  static void SetUpTestSuite() { servers = std::make_unique<std::array<PostgresServer, 2>>(); }
  static void TearDownTestSuite() { servers.reset(); }

  Published() {
    LibraryWriter writer(library);
    StoreRegions(writer, kImages, 16);
    collection.emplace(library);
    const std::array kinds{"plain", "it's \"odd\"", "a\\b,{c}", "tab\tand\nline",
                           "NULL",  "Käfer",        ""};
    std::vector<FieldChange> changes{{"kind; DROP"}, {"size"}};
    for (const SpecimenId id : collection->specimens()) {
      changes[0].values.emplace_back(id, kinds.at(Slot(id) % kinds.size()));
      changes[1].values.emplace_back(id, std::to_string(Slot(id) % 40));
    }
    ApplyEdit(library, "test", changes);
    Publish(library, *collection, collection->all(), place, {});
  }

  Matrix Rows(const std::vector<int>& slots) const {
    std::vector<SpecimenId> ids(slots.size());
    std::ranges::transform(slots, ids.begin(), [](int slot) { return SpecimenId{slot}; });
    return collection->Vectors(ids);
  }

  void ExpectAsInTheLibrary(Request request, const PublishedScope& scope) const {
    const ColumnSource columns = [&](const std::string& field) {
      return std::make_shared<FilterColumn>(std::make_shared<Column>(ReadColumn(library, field)));
    };
    request.among =
        std::make_shared<Selection>(ApplyFilter(scope.where, collection->all(), columns));
    request.excluded = scope.excluded;
    if (!scope.one_per.empty())
      request.one_per = std::make_shared<Column>(columns(scope.one_per)->column());
    const std::vector<Hit> expected = Rank(*collection, request).hits;
    const std::vector<Hit> found = Rank(*Publication(place).Within(scope), request).hits;
    ASSERT_FALSE(expected.empty());
    ASSERT_THAT(IdsOf(found), testing::UnorderedElementsAreArray(IdsOf(expected)));
    for (std::size_t i = 0; i < found.size(); ++i)
      EXPECT_NEAR(found[i].score, expected[i].score, 2e-3);
  }

  static inline std::unique_ptr<std::array<PostgresServer, 2>> servers;
  TempFolder temp;
  Library library{temp / "library", OpenMode::kCreate};
  std::optional<Collection> collection;
  PublicationPlace place{"our 'bees'", {(*servers)[0].Url(), (*servers)[1].Url()}};
};

TEST_F(Published, EveryRefinementRanksAsInTheLibrary) {
  const Slider slider{{Rows({9}).row(0), 0, 0.3F}, -0.4F};
  const Matrix part = collection->segment_space().Project(
      Matrix(collection->StoredSegments(SpecimenId{4}).topRows(1)));
  const std::vector<Request> requests{
      {.whole = {Rows({1})}},
      {.whole = {Rows({1})}, .sliders = {slider}},
      {.whole = {Rows({1}), Rows({2, 3}), Rows({4})}, .sliders = {slider}, .ignored = Rows({5})},
      {.whole = {Rows({4})}, .parts = {part}},
      {.sliders = {slider}, .k = 5000},
      {}};
  for (const Request& request : requests) {
    ExpectAsInTheLibrary(request, {.excluded = {SpecimenId{1}}});
    ExpectAsInTheLibrary(request, {.where = "size < 30", .exact = true});
    ExpectAsInTheLibrary(request, {.one_per = "kind; drop"});
  }
}

TEST_F(Published, FiltersMeanWhatTheyDoInTheLibrary) {
  const std::string kind = QuoteField("kind; DROP");
  for (const std::string& where :
       {kind + " = " + QuoteValue("it's \"odd\""), kind + " in ('a\\b,{c}', 'NULL', 'käfer')",
        kind + " is missing or size = 7.0", "not (size >= 3 and " + kind + " contains 'TAB')",
        std::string("path like '*1?.jpg'")}) {
    SCOPED_TRACE(where);
    ExpectAsInTheLibrary({.whole = {.likes = Rows({3})}, .k = kImages}, {.where = where});
    ExpectAsInTheLibrary({.whole = {.likes = Rows({3})}}, {.where = where});
  }
  EXPECT_ERROR(Publication(place).Within({.where = "colour = 1"}), "kind; DROP, size");
}

TEST_F(Published, AFilterReadsValuesAsAllTheLibrarysDo) {
  // Only the image that is not published tells that the month comes first, and has that spelling.
  const std::array ids{SpecimenId{1}, SpecimenId{2}, SpecimenId{3}};
  ApplyEdit(library, "test",
            {{{"seen", {{ids[0], "03/04/2020"}, {ids[1], "04/03/2020"}, {ids[2], "01/31/2020"}}},
              {"taxon", {{ids[0], "Bee"}, {ids[2], "bee"}}}}});
  Publish(library, *collection, Selection({ids[0], ids[1]}), place, {});
  const Publication publication(place);
  const auto passing = [&](const std::string& where) {
    return IdsOf(Rank(*publication.Within({.where = where}), {}).hits);
  };
  EXPECT_THAT(passing("seen < 2020-04-01"), testing::ElementsAre(ids[0]));
  EXPECT_THAT(passing("taxon = bee"), testing::IsEmpty());
  EXPECT_THAT(passing("taxon = BEE"), testing::ElementsAre(ids[0]));
}

TEST_F(Published, AnIndexedPartitionFindsWhatARefinedSearchAimsAt) {
  constexpr int kDimension = 16;
  constexpr int kQueries = 40;
  Library large(temp / "large", OpenMode::kCreate);
  ImportRows(large, ClusteredVectors({.count = 50'000, .dimension = kDimension}), kDimension);
  const Collection images(large);
  Publish(large, images, images.all(), {place.name, {place.servers[0]}}, {});
  const Publication publication({place.name, {place.servers[0]}});
  const Matrix rows = images.Vectors(images.specimens());
  std::size_t found = 0;
  for (Eigen::Index first = 0; first < kQueries; ++first) {
    const Vector aim = rows.row(first) + rows.row(first + 101) - rows.row(first + 203);
    const Vector scores = rows * aim;
    std::vector<float> sorted(scores.begin(), scores.end());
    std::ranges::sort(sorted, std::greater());
    found += std::ranges::count_if(publication.Within({})->Best({aim}, 50),
                                   [&](const Hit& hit) { return hit.score > sorted[49] - 1e-5; });
  }
  EXPECT_GE(found, 0.98 * 50 * kQueries);
}

TEST_F(Published, OtherLeavesOutTheQuerysOwnGroup) {
  EXPECT_EQ(Publication(place).Within({.other = "size", .than = {SpecimenId{39}}})->size(),
            kImages - kImages / 40);
  const PublishedScope mixed{.other = "size", .than = {SpecimenId{38}, SpecimenId{39}}};
  EXPECT_EQ(Publication(place).Within(mixed)->size(), kImages);
}

TEST_F(Published, ImagesComeBackAsTheyWereStored) {
  const Publication publication(place);
  const Specimen specimen = library.Describe(SpecimenId{8});
  const auto found = publication.Find({{"absent", specimen.name}});
  EXPECT_FALSE(found.at(0));
  EXPECT_EQ(found.at(1).value_or(PublishedImage{}).specimen.id, specimen.id);
  const PublishedImage image = publication.Read({&specimen.id, 1}, true).front();
  EXPECT_EQ(image.specimen.page_size, specimen.page_size);
  EXPECT_THAT(image.whole, testing::ElementsAreArray(collection->Stored(specimen.id)));
  EXPECT_EQ(image.regions.segment_of_patch, collection->Layout(specimen.id).segment_of_patch);
}

TEST_F(Published, NoAnswerComesFromFewerPartitionsOrFromTwoEditions) {
  const auto open = [&](std::vector<std::string> named) {
    Publication({place.name, std::move(named)});
  };
  EXPECT_ERROR(open({place.servers[0]}), "lies on 2 servers");
  EXPECT_ERROR(open({place.servers[0], place.servers[0]}), "repeats");

  const Publication earlier(place);
  Publish(library, *collection, collection->all(), {place.name, {place.servers[1]}}, {});
  EXPECT_FALSE(earlier.IsCurrent());
  EXPECT_ERROR(Rank(*earlier.Within({}), {}), "server 127.0.0.1");
  EXPECT_ERROR(open(place.servers), "another edition");

  EXPECT_TRUE(Unpublish(place));
  EXPECT_ERROR(open(place.servers), "nothing is published");
}

TEST_F(Published, AServerThatIsDownFailsASearchAndAPublishingChangesNothing) {
  const Publication publication(place);
  (*servers)[1].Stop();
  EXPECT_ERROR(Rank(*publication.Within({}), {.whole = {Rows({1})}}), "server 127.0.0.1");
  EXPECT_ERROR(Publish(library, *collection, Selection({SpecimenId{1}}), place, {}),
               "server 127.0.0.1");
  (*servers)[1].Start();
  EXPECT_EQ(Publication(place).Within({})->size(), kImages);
}

TEST_F(Published, NoMessageShowsAPassword) {
  for (const std::string& server :
       {(*servers)[0].Url("secret"), (*servers)[0].Url("a@secret"), (*servers)[0].Url("secret/a"),
        (*servers)[0].Url("secret%zz"), std::string("password=a secret"),
        (*servers)[0].Url() + "&password=secret", (*servers)[0].Url() + ";password=secret",
        (*servers)[0].Url() + "?sslmode=disable;password=secret",
        (*servers)[0].Url() + "?dbname=akin:secret%40there",
        (*servers)[0].Url() + "?port=secret"}) {
    EXPECT_THAT([&] { Publication({place.name, {server}}); },
                testing::ThrowsMessage<Error>(Not(HasSubstr("secret"))));
  }
  EXPECT_ERROR(Publish(library, *collection, collection->all(),
                       {"twice", {place.servers[0], place.servers[0]}}, {}),
               "named twice");
}

}  // namespace
}  // namespace akin
