#include <format>
#include <mutex>
#include <vips/vips8>

#include "indexer/pipeline/fixture.h"
#include "indexer/pipeline/model_view.h"
#include "retrieval/base/error.h"
#include "retrieval/search/collection.h"

namespace akin {
namespace {

using testing::HasSubstr;

constexpr std::size_t kMany = 200;

class Running : public IndexTest {
 protected:
  Shades PutMany(const std::string& folder = "photos") {
    Shades shades;
    for (int shade = 0; shade < int{kMany}; ++shade) {
      const std::string name = std::format("{}/{:03}.png", folder, shade);
      Put(name, shades[name] = shade);
    }
    return shades;
  }

  // Runs `action` on an embedding thread, once, early in the run.
  void Meanwhile(const std::function<void()>& action) {
    encoder.after_batch = [this, action](int) { std::call_once(once_, action); };
  }

 private:
  std::once_flag once_;
};

TEST_F(Running, GivesEachFileItsOwnVectorInLargeBatchesAroundBadFiles) {
  Shades expected = PutMany();
  for (const char* name : {"photos/000.png", "photos/017.png", "photos/199.png"}) {
    PutBytes(name, "<html>");
    expected.erase(name);
  }
  encoder.batch_size = 4;
  EXPECT_EQ(Index(), (Counts{.added = kMany - 3, .skipped = 3}));
  EXPECT_EQ(Contents(), expected);
  EXPECT_EQ(encoder.largest_batch, 4);
  EXPECT_EQ(model_loads, 1);
  EXPECT_EQ(library.Skipped().size(), 3);
}

TEST_F(Running, MakesASpecimenOfEachPageAndDropsThoseThatGo) {
  const auto save = [this](int pages) {
    vips::VImage stack =
        (vips::VImage::xyz(9, 9 * pages)[1] / 9).floor().cast(VIPS_FORMAT_UCHAR).copy();
    stack.set(VIPS_META_PAGE_HEIGHT, 9);
    stack.tiffsave((home / "photos/stack.tif").string().c_str());
  };
  Put("photos/a.png", 50);
  save(3);
  encoder.batch_size = 2;
  EXPECT_EQ(Index(), (Counts{.added = 2}));
  EXPECT_EQ(Contents(), (Shades{{"photos/a.png", 50},
                                {"photos/stack.tif", 0},
                                {"photos/stack.tif#page2", 1},
                                {"photos/stack.tif#page3", 2}}));
  save(2);
  Index();
  EXPECT_FALSE(Contents().contains("photos/stack.tif#page3"));
}

TEST_F(Running, HidesTheMarginFromTheModelButNotFromTheThumbnail) {
  EncoderInfo info = encoder.info();
  info.margin.bottom = 0.5;
  writer.UseEncoder(info);
  Image card{{600, 400}, std::vector<std::uint8_t>(3 * 600 * 200, 40)};
  card.rgb.resize(3 * 600 * 400, 200);
  PutBytes("photos/a.png", EncodePng(card));
  Index();
  EXPECT_EQ(Collection(library).Stored(Id("photos/a.png"))[1], 40);
  EXPECT_EQ(
      Decode(home / "photos/a.png", ForModel(encoder, {.margin = info.margin})).image.rgb.back(),
      40);
  const Image thumbnail = DecodeBytes(library.Thumbnail(Id("photos/a.png"))).image;
  EXPECT_EQ(thumbnail.size, (Size{256, 171}));
  EXPECT_NEAR(thumbnail.rgb.back(), 200, 2);
  EXPECT_EQ(library.Describe(Id("photos/a.png")).page_size, card.size);
}

TEST_F(Running, ResumesWhereItWasStopped) {
  const Shades expected = PutMany();
  std::stop_source stop;
  Meanwhile([&] { stop.request_stop(); });
  const std::size_t first = Index({"photos"}, {.stop = stop.get_token()}).added;
  EXPECT_TRUE(report.stopped);
  EXPECT_EQ(first, encoder.embedded);
  EXPECT_EQ(Index(), (Counts{.added = kMany - first, .unchanged = first}));
  EXPECT_FALSE(report.stopped);
  EXPECT_EQ(Contents(), expected);
}

TEST_F(Running, MarksNothingMissingWhenStoppedInTheScan) {
  Put("photos/a.png", 1);
  Index();
  std::stop_source stop;
  stop.request_stop();
  EXPECT_EQ(Index({"photos"}, {.stop = stop.get_token()}), Counts{});
  EXPECT_TRUE(report.stopped);
  EXPECT_EQ(library.Count().present, 1);
}

TEST_F(Running, CommitsWhileItIsPausedAndGoesOnAfterwards) {
  PutMany();
  std::atomic<bool> paused = false;
  Meanwhile([&] { paused = true; });
  std::size_t seen_while_paused = 0;
  const auto watch = [&](const IndexProgress&) {
    if (!paused || library.Count().present == 0) return;
    seen_while_paused = encoder.embedded;
    paused = false;
  };
  EXPECT_EQ(Index({"photos"}, {.on_progress = watch, .paused = [&] { return paused.load(); }}),
            (Counts{.added = kMany}));
  EXPECT_THAT(seen_while_paused, testing::AllOf(testing::Gt(0), testing::Lt(kMany)));
}

TEST_F(Running, ReportsItsProgressUpToTheTotal) {
  PutMany();
  PutBytes("photos/empty.jpg", "");
  std::vector<IndexProgress> seen;
  Index({"photos"}, {.on_progress = [&](const IndexProgress& now) { seen.push_back(now); }});
  EXPECT_EQ(seen.front().phase, IndexPhase::kScanning);
  const IndexProgress& last = seen.back();
  EXPECT_EQ(last.phase, IndexPhase::kEmbedding);
  EXPECT_EQ(last.done, kMany + 1);
  EXPECT_EQ(last.total, kMany + 1);
  EXPECT_EQ(last.skipped, 1);
  EXPECT_GT(last.rate, 0);
  EXPECT_GT(last.library_bytes, kMany * writer.BytesPerImage());
}

TEST_F(Running, StopsWhenItsDriveDropsOutAndLosesNothing) {
  const Shades expected = PutMany();
  Meanwhile([&] { Move("photos", "away"); });
  EXPECT_THAT(Failure(), HasSubstr("photos: is gone or empty"));
  const SpecimenCounts kept = library.Count();
  EXPECT_GT(kept.present, 0);
  EXPECT_EQ(kept.missing, 0);
  EXPECT_TRUE(library.Skipped().empty());
  Move("away", "photos");
  EXPECT_EQ(Index(), (Counts{.added = kMany - kept.present, .unchanged = kept.present}));
  EXPECT_EQ(Contents(), expected);
}

TEST_F(Running, StopsWhenADriveInsideTheFolderDropsOut) {
  PutMany("photos/drive");
  Put("photos/z.png", 1);
  Meanwhile([&] { Move("photos/drive", "away"); });
  EXPECT_THAT(Failure(), HasSubstr("photos/drive: is gone or empty"));
}

TEST_F(Running, SkipsAFileThatIsDeletedMeanwhile) {
  PutMany();
  Meanwhile([&] { std::filesystem::remove(home / "photos/199.png"); });
  EXPECT_EQ(Index(), (Counts{.added = kMany - 1, .skipped = 1}));
  EXPECT_THAT(Cause("photos/199.png"), HasSubstr("No such file"));
}

TEST_F(Running, EndsWithTheModelsFailureAndKeepsWhatWasFinished) {
  PutMany();
  encoder.after_batch = [](int embedded) {
    if (embedded > 20) throw Error("out of memory");
  };
  EXPECT_EQ(Failure(), "out of memory");
  EXPECT_EQ(library.Count().present, 20);
}

}  // namespace
}  // namespace akin
