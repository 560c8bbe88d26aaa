#include "retrieval/search/ranking.h"

#include <algorithm>
#include <set>

#include "retrieval/search/informative.h"
#include "retrieval/search/regions.h"
#include "support/folders.h"
#include "support/properties.h"
#include "support/vectors.h"

namespace akin {
namespace {

constexpr std::size_t kCount = 240;
constexpr std::size_t kDimension = 32;

// Row n is in cluster n % 4, has a trait along axis 0 if n % 3 == 0, and comes from a second
// scanner, which shifts axes 1 and 2, if n / 120 == 1. The last row is a copy of the first.
class Specimens {
 public:
  Specimens() {
    std::vector<float> rows = ClusteredVectors({kCount, kDimension, 4, 0.6F});
    for (std::size_t n = 0; n < kCount; ++n) {
      rows[n * kDimension] += n % 3 == 0 ? 2 : 0;
      for (const int axis : {1, 2}) rows[n * kDimension + axis] += n >= 120 ? 4 : 0;
    }
    std::copy_n(rows.begin(), kDimension, rows.end() - kDimension);
    ids = ImportRows(library, rows, kDimension);
    collection = std::make_unique<Collection>(library);
  }

  Matrix Rows(const std::vector<std::size_t>& numbers) const {
    std::vector<SpecimenId> chosen(numbers.size());
    std::ranges::transform(numbers, chosen.begin(), [&](std::size_t n) { return ids[n]; });
    return collection->Vectors(chosen);
  }

  Request From(std::size_t n, std::size_t k = 20) const {
    return {.whole = {Rows({n})},
            .among = std::make_shared<Selection>(collection->all()),
            .excluded = {ids[n]},
            .k = k};
  }

  std::vector<std::size_t> Numbers(const Request& request) const {
    std::vector<std::size_t> numbers;
    for (const Hit& hit : Rank(*collection, request).hits)
      numbers.push_back(Slot(hit.specimen) - 1);
    return numbers;
  }

  template <typename Test>
  double Share(const Request& request, const Test& test) const {
    const auto numbers = Numbers(request);
    return 1.0 * std::ranges::count_if(numbers, test) / numbers.size();
  }

  Axis Trait() const {
    Vector direction = Vector::Zero(kDimension);
    for (std::size_t n = 0; n < kCount; ++n)
      direction += Rows({n}).transpose() * (n % 3 == 0 ? 2 : -1);
    direction.normalize();
    const Vector scores = collection->Vectors(ids) * direction;
    return {direction, 0, std::sqrt(scores.squaredNorm() / kCount)};
  }

  template <typename Code>
  static std::shared_ptr<Column> Field(std::uint32_t values, const Code& code) {
    auto column = std::make_shared<Column>("field", std::vector<std::string>(values + 1),
                                           std::vector<std::uint32_t>(1));
    for (std::size_t n = 0; n < kCount; ++n) column->codes.push_back(1 + code(n));
    return column;
  }

  TempFolder temp;
  Library library{temp / "library", OpenMode::kCreate};
  std::vector<SpecimenId> ids;
  std::unique_ptr<Collection> collection;
};

const Specimens& Shared() {
  static const Specimens specimens;
  return specimens;
}

TEST(Ranking, FindsTheQuerysKindWithItsCopyFirst) {
  const Specimens& s = Shared();
  EXPECT_EQ(s.Numbers(s.From(0)).at(0), kCount - 1);
  EXPECT_EQ(s.Share(s.From(1), [](std::size_t n) { return n % 4 == 1; }), 1);
}

TEST(Ranking, ScoresMarksByRidgeRegression) {
  const Specimens& s = Shared();
  Request request = s.From(1, 5);
  request.whole.unlikes = s.Rows({2});
  // For two unit rows with inner product c, (G + rI)a = (1, 0) gives a along (1 + r, -c).
  const Matrix rows = s.Rows({1, 2});
  const Vector expected =
      (1.8F * rows.row(0) - rows.row(0).dot(rows.row(1)) * rows.row(1)).normalized();
  for (const Hit& hit : Rank(*s.collection, request).hits) {
    EXPECT_NEAR(hit.score, s.Rows({Slot(hit.specimen) - 1}).row(0).dot(expected), 1e-4);
  }
}

TEST(Ranking, MarksTeachATraitAcrossKinds) {
  const Specimens& s = Shared();
  Request request = s.From(0);
  request.whole.likes = s.Rows({3, 6, 9, 123, 126, 129, 132});
  request.whole.unlikes = s.Rows({1, 2, 4, 7, 121, 122, 124, 127});
  EXPECT_GE(s.Share(request, [](std::size_t n) { return n % 3 == 0; }), 0.85);
}

TEST(Ranking, UnlikesAloneRankAwayFromThemselves) {
  const Specimens& s = Shared();
  Request request = s.From(1);
  request.whole = {.unlikes = s.Rows({1, 5})};
  EXPECT_EQ(s.Share(request, [](std::size_t n) { return n % 4 == 1; }), 0);
}

TEST(Ranking, ASliderRaisesItsConceptAllAlongItsTravel) {
  const Specimens& s = Shared();
  const Axis trait = s.Trait();
  std::vector<double> shares;
  for (const float strength : {-1.0F, -0.3F, 0.01F, 0.3F, 1.0F}) {
    Request request = s.From(1, 10);
    request.sliders = {{trait, strength}};
    shares.push_back(s.Share(request, [](std::size_t n) { return n % 3 == 0; }));
    EXPECT_GE(s.Share(request, [](std::size_t n) { return n % 4 == 1; }), 0.7) << strength;
  }
  EXPECT_TRUE(std::ranges::is_sorted(shares)) << testing::PrintToString(shares);
  EXPECT_LE(shares.front(), 0.1);
  EXPECT_GE(shares.back(), 0.9);
}

TEST(Ranking, IgnoringAFieldMixesItsValues) {
  const Specimens& s = Shared();
  const auto other_scanner = [](std::size_t n) { return n >= 120; };
  Request request = s.From(1);
  EXPECT_LE(s.Share(request, other_scanner), 0.05);
  request.ignored = FieldDirections(*s.collection, *Specimens::Field(2, other_scanner));
  EXPECT_GE(s.Share(request, other_scanner), 0.25);
  EXPECT_EQ(s.Share(request, [](std::size_t n) { return n % 4 == 1; }), 1);
}

RC_GTEST_PROP(Ranking, AnyRequestGivesASortedPrefixOfWhatItAllows, ()) {
  const Specimens& s = Shared();
  const auto query = *rc::gen::inRange<std::size_t>(0, kCount);
  const auto stride = *rc::gen::element<std::size_t>(1, 2, 7, 100);
  Request request = s.From(query, kCount + 5);
  request.among = std::make_shared<Selection>(
      s.collection->all().Where([&](SpecimenId id) { return Slot(id) % stride == 0; }));
  if (*rc::gen::arbitrary<bool>()) request.whole.likes = s.Rows({(query + 1) % kCount});
  static const Axis trait = s.Trait();
  if (*rc::gen::arbitrary<bool>())
    request.sliders = {{trait, static_cast<float>(*rc::gen::inRange(-10, 11)) / 10}};
  const auto group_size = *rc::gen::element<std::size_t>(1, 1, 6);
  if (group_size > 1)
    request.one_per = Specimens::Field(kCount, [&](std::size_t n) { return n / group_size; });

  std::multiset<std::size_t> groups;
  const std::vector<std::size_t> all = s.Numbers(request);
  for (const std::size_t n : all) {
    RC_ASSERT((n != query && (n + 1) % stride == 0));
    groups.insert(n / group_size);
  }
  for (std::size_t n = stride - 1; n < kCount; n += stride) {
    if (n != query) RC_ASSERT(groups.count(n / group_size) == 1U);
  }
  RC_ASSERT(std::ranges::is_sorted(Rank(*s.collection, request).hits, std::greater(), &Hit::score));
  request.k = *rc::gen::inRange<std::size_t>(1, 60);
  std::vector<std::size_t> prefix = all;
  prefix.resize(std::min(request.k, all.size()));
  RC_ASSERT(s.Numbers(request) == prefix);
}

TEST(Informative, SpreadsItsQuestionsOverTheKindsThatHaveNoLabel) {
  const Specimens& s = Shared();
  std::vector<Hit> hits(120);
  for (std::size_t n = 0; n < hits.size(); ++n) hits[n] = {s.ids[n], 0};
  std::set<std::size_t> kinds;
  for (const Hit& hit : MostInformative(*s.collection, hits, s.Rows({0, 4, 8, 12}), 0, 3)) {
    kinds.insert((Slot(hit.specimen) - 1) % 4);
  }
  EXPECT_THAT(kinds, testing::ElementsAre(1, 2, 3));
}

// Six patches by four, each ten pixels wide. Segment 1 is a block, and also a stray patch.
SegmentMap SmallMap() {
  return {{6, 4},
          {1, 0, 0, 0, 0, 0,  //
           0, 0, 0, 1, 1, 0,  //
           0, 0, 0, 1, 1, 2,  //
           0, 0, 0, 0, 0, 0},
          {100, 0, 60, 40}};
}

TEST(Regions, SharesFollowTheOverlapWithTheShape) {
  const Vector box = SegmentShares(SmallMap(), {120, 10, 40, 20}, [](Point) { return true; });
  EXPECT_THAT(std::vector(box.begin(), box.begin() + 3),
              testing::ElementsAre(3.0F / 8, 4.0F / 8, 1.0F / 8));
  EXPECT_EQ(SegmentShares(SmallMap(), {120, 10, 40, 20}, [](Point p) { return p.x < 130; })[0], 1);
  EXPECT_TRUE(SegmentShares(SmallMap(), {0, 0, 50, 50}, [](Point) { return true; }).isZero());
}

TEST(Regions, AMatchIsTheConnectedPartAndNotAStrayPatch) {
  std::vector<float> scores(kSegmentsPerImage);
  scores[1] = 0.9F;
  EXPECT_EQ(LocateMatch(SmallMap(), scores).region, (Rect{130, 10, 20, 20}));
  scores[2] = 0.85F;
  const MatchedPart part = LocateMatch(SmallMap(), scores);
  EXPECT_EQ(part.region, (Rect{130, 10, 30, 20}));
  EXPECT_EQ(part.point, (Point{145, 25}));
}

}  // namespace
}  // namespace akin
