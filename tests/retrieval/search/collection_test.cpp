#include "retrieval/search/collection.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "retrieval/base/files.h"
#include "retrieval/search/ranking.h"
#include "search/vector_index.h"
#include "support/folders.h"
#include "support/vectors.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// Shares no code with the index: projected rows, and a loop in double precision.
std::vector<SpecimenId> BruteForce(const Matrix& rows, std::span<const SpecimenId> ids,
                                   const Vector& direction, std::size_t count) {
  std::vector<std::pair<double, SpecimenId>> scored;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    double score = 0;
    for (Eigen::Index j = 0; j < rows.cols(); ++j)
      score -= 1.0 * rows.data()[i * rows.cols() + j] * direction.data()[j];
    scored.emplace_back(score, ids[i]);
  }
  std::ranges::partial_sort(scored, scored.begin() + static_cast<std::ptrdiff_t>(count));
  std::vector<SpecimenId> best(count);
  for (std::size_t i = 0; i < count; ++i) best[i] = scored[i].second;
  return best;
}

TEST(Collection, ScoresInPlaceAsItsProjectedVectorsWould) {
  const TempFolder temp;
  Library library(temp / "library", OpenMode::kCreate);
  const auto ids = ImportRows(library, ClusteredVectors({.dimension = 19}), 19);
  const Collection collection(library);
  const Matrix rows = collection.Vectors(ids);
  const std::vector<float> scores = collection.Scores(rows.row(3), ids);
  for (Eigen::Index i = 0; i < rows.rows(); ++i) {
    EXPECT_NEAR(rows.row(i).norm(), 1, 1e-5);
    EXPECT_NEAR(scores[i], rows.row(i).dot(rows.row(3)), 1e-4);
  }
}

TEST(Space, IsNearlyCosineForTwoImagesAndFiniteForIdenticalOnes) {
  const Matrix two{{1, 0, 0}, {0.6F, 0.8F, 0}};
  const Matrix projected = Space::Fit(two, {}).Project(two);
  EXPECT_NEAR(projected.row(0).dot(projected.row(1)), 0.6, 0.2);

  const Matrix same = Matrix::Ones(40, 3);
  EXPECT_TRUE(Space::Fit(same, {}).Project(same).allFinite());
  EXPECT_TRUE(Space::Fit(two, {}).Project(Matrix(Matrix::Zero(1, 3))).allFinite());
}

TEST(Space, DiscountsWhatVariesBetweenNeighbours) {
  // Two kinds lie apart along axis 0 alone; the next eight axes are noise within each kind.
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): tests must repeat.
  std::normal_distribution<float> normal;
  Matrix rows = Matrix::Constant(400, 64, 1);
  for (Eigen::Index i = 0; i < rows.rows(); ++i) {
    rows(i, 0) += i % 2 == 0 ? 0.15F : -0.15F;
    for (Eigen::Index j = 1; j <= 8; ++j) rows(i, j) += 0.1F * normal(random);
  }
  const auto likeness_within_kind = [&](int rounds) {
    const Matrix projected = Space::Fit(rows, {.rounds = rounds}).Project(rows);
    return projected.topRows(398).cwiseProduct(projected.bottomRows(398)).sum() / 398;
  };
  EXPECT_GT(likeness_within_kind(3), likeness_within_kind(0) + 0.2);
}

TEST(Space, EvensOutFewWideRowsAsItsRecipeSays) {
  // Opposite pairs along two axes: no mean, variances of 2/3 and 1/3, and 28 axes with none.
  Matrix rows = Matrix::Zero(6, 30);
  rows.col(0) << 1, -1, 1, -1, 0, 0;
  rows.col(1) << 0, 0, 0, 0, 1, -1;
  Matrix probe = Matrix::Zero(1, 30);
  probe.leftCols(3).fill(1);
  const Space space = Space::Fit(rows, {.rounds = 0});
  const Vector cosines =
      space.Project(Matrix(Matrix::Identity(3, 30))) * space.Project(probe).row(0).transpose();
  const Eigen::Vector3f gains = Eigen::Array3f(20 + 10, 10 + 10, 10).pow(-0.25F * 6 / (6 + 32));
  EXPECT_LT((cosines - gains.normalized()).norm(), 1e-5);
}

// Large enough for FAISS.
class LargeCollection : public testing::Test {
 protected:
  static constexpr std::size_t kDimension = 24;

  static void SetUpTestSuite() {
    made = std::make_unique<TempFolder>();
    Library library(*made / "library", OpenMode::kCreate);
    ImportRows(library, ClusteredVectors({2 * kExactRows + 2000, kDimension, 300}), kDimension);
  }
  static void TearDownTestSuite() { made.reset(); }

  LargeCollection() { fs::copy(*made / "library", temp / "library", fs::copy_options::recursive); }

  fs::path CacheFile() const {
    for (const auto& entry : fs::directory_iterator(temp / "library/cache")) {
      if (entry.path().string().ends_with("lists.index")) return entry.path();
    }
    return {};
  }

  // Of marked queries, against brute force.
  static double Recall(const Collection& collection, const Selection& among) {
    constexpr std::size_t kCount = 50;
    constexpr int kQueries = 10;
    const Matrix rows = collection.Vectors(among.ids());
    std::size_t found = 0;
    for (int i = 0; i < kQueries; ++i) {
      const Vector direction = (rows.row(i) + rows.row(100 + i) - rows.row(200 + i)).normalized();
      const auto shortlist = collection.Shortlist({direction}, kCount, among).value();
      EXPECT_LT(shortlist.size(), among.size() / 4);
      for (const SpecimenId id : BruteForce(rows, among.ids(), direction, kCount)) {
        found += std::ranges::count(shortlist, id);
      }
    }
    return 1.0 * found / kCount / kQueries;
  }

  static inline std::unique_ptr<TempFolder> made;
  TempFolder temp;
};

TEST_F(LargeCollection, TheShortlistHoldsTheBestWithAndWithoutAFilter) {
  const Collection collection(Library(temp / "library"));
  EXPECT_GE(Recall(collection, collection.all()), 0.98);
  EXPECT_GE(
      Recall(collection, collection.all().Where([](SpecimenId id) { return Slot(id) % 7 < 4; })),
      0.98);
}

TEST_F(LargeCollection, AFilterMayShutOutEveryClusterNearTheAim) {
  const Collection collection(Library(temp / "library"));
  const std::vector<SpecimenId>& ids = collection.specimens();
  const Matrix rows = collection.Vectors(ids);
  const Vector aim = rows.row(0);
  const Vector scores = rows * aim;
  // Row n is in cluster n % 300, for which its first row stands.
  const auto far = std::make_shared<Selection>(
      collection.all().Where([&](SpecimenId id) { return scores[(Slot(id) - 1) % 300] < 0.1F; }));
  ASSERT_GT(far->size(), kExactRows);
  const Request request{.sliders = {{{aim}, 1}}, .among = far, .k = 20};
  const std::vector<SpecimenId> found = IdsOf(Rank(collection, request).hits);
  EXPECT_EQ(found, BruteForce(collection.Vectors(far->ids()), far->ids(), aim, 20));
}

TEST_F(LargeCollection, FewLargeGroupsStillGiveOneResultEach) {
  const Collection collection(Library(temp / "library"));
  // Each group is one of the clusters.
  const auto groups = std::make_shared<Column>(Column{.values = std::vector<std::string>(301)});
  for (std::size_t slot = 0; slot <= collection.all().size(); ++slot) {
    groups->codes.push_back(1 + slot % 300);
  }
  Request request{.whole = {.likes = collection.Vectors({&collection.specimens()[5], 1})},
                  .among = std::make_shared<Selection>(collection.all()),
                  .one_per = groups,
                  .k = 6};
  const std::vector<SpecimenId> found = IdsOf(Rank(collection, request).hits);
  request.exact = true;
  EXPECT_EQ(found, IdsOf(Rank(collection, request).hits));
}

TEST_F(LargeCollection, ManyNewVectorsJoinTheListsThatThereAre) {
  const fs::path cache = CacheFile();
  const auto size = fs::file_size(cache);
  Library library(temp / "library");
  ImportRows(library, ClusteredVectors({kExactRows / 4, kDimension, 40, 0.5F, 9}), kDimension,
             1'000'000);
  EXPECT_GT(fs::file_size(cache), size);
  const Collection collection(library);
  EXPECT_GE(Recall(collection, collection.all()), 0.98);
}

TEST(LargeRegions, TheShortlistHoldsTheImagesWithTheBestPartAndWhole) {
  constexpr std::size_t kImages = 6000;
  constexpr int kDimension = 22;
  const TempFolder temp;
  Library library(temp / "library", OpenMode::kCreate);
  LibraryWriter writer(library);
  StoreRegions(writer, kImages, kDimension);
  const Collection collection(library);
  const std::vector<SpecimenId>& ids = collection.specimens();
  const Matrix wholes = collection.Vectors(ids);
  Matrix segments(kImages * kSegmentsPerImage, kDimension);
  for (Eigen::Index i = 0; i < wholes.rows(); ++i) {
    segments.middleRows(i * kSegmentsPerImage, kSegmentsPerImage) =
        collection.StoredSegments(ids[i]);
  }
  segments = collection.segment_space().Project(segments);

  std::size_t found = 0;
  for (const float weight : {0.0F, 0.5F, 1.0F, 3.0F}) {
    const Aim aim{weight * wholes.row(7), segments.row(900)};
    const Vector parts = segments * aim.part;
    const Matrix scores =
        wholes * aim.whole +
        Matrix::Map(parts.data(), kImages, kSegmentsPerImage).rowwise().maxCoeff();
    const auto shortlist = collection.Shortlist(aim, 50, collection.all()).value();
    EXPECT_LT(shortlist.size(), kImages / 4);
    for (const SpecimenId id : BruteForce(scores, ids, Vector::Ones(1), 50)) {
      found += std::ranges::count(shortlist, id);
    }
  }
  EXPECT_GE(found, 0.98 * 4 * 50);
}

TEST_F(LargeCollection, ADamagedCacheIsRebuilt) {
  const std::string whole = ReadFile(CacheFile());
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, whole.substr(0, 9)}) {
    WriteFile(CacheFile(), damaged);
    const Collection collection(Library(temp / "library"));
    EXPECT_GE(Recall(collection, collection.all()), 0.98);
    EXPECT_EQ(fs::file_size(CacheFile()), whole.size());
    EXPECT_TRUE(ReadFile(CacheFile()) != damaged);
  }
}

TEST_F(LargeCollection, PreparingAgainMendsACacheThatWasDeleted) {
  Library library(temp / "library");
  LibraryWriter writer(library);
  Collection::Prepare(writer);
  const fs::path cache = CacheFile();
  fs::remove(cache);
  Collection::Prepare(writer);
  EXPECT_TRUE(fs::exists(cache));
}

TEST_F(LargeCollection, NewVectorsAreFoundWithoutARebuild) {
  const fs::path cache = CacheFile();
  const auto written = fs::last_write_time(cache);
  Library library(temp / "library");
  const auto added =
      ImportRows(library, ClusteredVectors({100, kDimension, 5, 0.5F, 9}), kDimension, 1'000'000);
  EXPECT_EQ(fs::last_write_time(cache), written);
  const Collection collection(library);
  const Request request{.whole = {collection.Vectors({&added[7], 1})},
                        .among = std::make_shared<Selection>(collection.all())};
  EXPECT_EQ(Rank(collection, request).hits.at(0).specimen, added[7]);
}

}  // namespace
}  // namespace akin
