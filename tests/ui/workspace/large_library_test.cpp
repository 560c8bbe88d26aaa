// The shortcuts that large libraries take.

#include <gmock/gmock.h>

#include <latch>
#include <thread>

#include "retrieval/base/error.h"
#include "retrieval/search/selection.h"
#include "support/folders.h"
#include "support/vectors.h"
#include "workspace/labelling.h"
#include "workspace/searching.h"
#include "workspace/teaching.h"

namespace akin {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Ne;
using testing::SizeIs;

constexpr std::size_t kClusters = 50;

std::vector<std::size_t> ClustersOf(const std::vector<Result>& results) {
  std::vector<std::size_t> clusters;
  clusters.reserve(results.size());
  for (const Result& result : results) {
    clusters.push_back(std::stoul(result.name.substr(1)) % kClusters);
  }
  return clusters;
}

TEST(LargeLibrary, ConceptsClustersAndLassosFindTheirOwnCluster) {
  const TempFolder temp;
  Workspace workspace(temp.path(), {OpenMode::kCreate});
  const auto rows =
      ClusteredVectors({.count = 30'000, .dimension = 32, .clusters = kClusters, .noise = 0.2F});
  const auto ids = ImportRows(workspace.library(), rows, 32);
  const std::vector<std::string> seeds{"v7", "v57", "v107"};
  Teach(workspace, {.name = "seventh", .positive = {{seeds[0]}, {seeds[1]}, {seeds[2]}}});
  const ConceptReport report = ReportConcept(workspace, "seventh");
  EXPECT_THAT(ClustersOf(report.most), AllOf(SizeIs(8), Each(7)));
  EXPECT_THAT(ClustersOf(report.least), AllOf(SizeIs(8), Each(Ne(7))));
  EXPECT_THAT(report.label_next, SizeIs(8));
  EXPECT_THAT(ClustersOf(GlanceAtConcept(workspace, "seventh").most), ElementsAre(7));
  EXPECT_THAT(ClustersOf(GrowCluster(workspace, "label", seeds, 40)), AllOf(SizeIs(40), Each(7)));

  const Selection ninth =
      Selection(ids).Where([](SpecimenId id) { return (Slot(id) - 1) % kClusters == 9; });
  EXPECT_THAT(ClustersOf(SearchWithin(workspace, {.image = "v7"}, ninth)),
              AllOf(SizeIs(20), Each(9)));
}

TEST(Remembering, ThreadsShareOneMakingAndAFailureLeavesNothingBehind) {
  const TempFolder temp;
  Workspace workspace(temp.path(), {OpenMode::kCreate});
  EXPECT_THROW(workspace.Remember("answer", {}, []() -> int { throw Error("no"); }), Error);
  std::latch making(1);
  std::latch asking(1);
  const std::jthread first([&] {
    workspace.Remember("answer", {}, [&] {
      making.count_down();
      asking.wait();
      return 1;
    });
  });
  making.wait();
  asking.count_down();
  EXPECT_EQ(*workspace.Remember("answer", {}, [] { return 2; }), 1);
}

}  // namespace
}  // namespace akin
