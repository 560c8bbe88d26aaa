#include <fstream>
#include <sstream>

#include "indexer/image/pictures.h"

namespace akin {
namespace {

using testing::HasSubstr;

class Decoding : public PictureTest {};

TEST_F(Decoding, LeavesTheMarginOutOfTheImageButNotOfTheThumbnail) {
  const Decoded decoded = DecodeBytes(
      EncodePng(scene), {.margin = {.right = 0.25, .bottom = 0.5}, .thumbnail_side = 48});
  EXPECT_EQ(decoded.shown, (Rect{0, 0, 72, 32}));
  EXPECT_EQ(Difference(decoded.image, Crop(scene, decoded.shown)), 0);
  EXPECT_EQ(Difference(decoded.thumbnail, Resize(scene, {48, 32})), 0);
}

TEST_F(Decoding, GivesTheSamePixelsWithOrWithoutAThumbnail) {
  const std::string jpeg = EncodeJpeg(Scene({1003, 701}), 90);
  DecodeOptions options{.margin = {.top = 0.11, .left = 0.07},
                        .resize = [](Size size) { return FitWithin(size, 56); }};
  const Image alone = DecodeBytes(jpeg, options).image;
  options.thumbnail_side = 256;
  EXPECT_EQ(DecodeBytes(jpeg, options).image.rgb, alone.rgb);
}

TEST_F(Decoding, ClipsACropAndRefusesOneOutside) {
  const auto file = Write("a.png", EncodePng(scene));
  EXPECT_EQ(Decode(file, {.crop = Rect{90.5, -3, 50, 10.2}}).shown, (Rect{90, 0, 6, 8}));
  for (const Rect crop : {Rect{96, 0, 5, 5}, Rect{200.5, 0.5, 5, 5}, Rect{3.5, 3.5, 0, 0}}) {
    EXPECT_THAT(CauseOfRefusal(file, {.crop = crop}), HasSubstr("outside its 96 x 64"));
  }
}

Image GreyRow(const std::vector<std::uint8_t>& values, bool upright) {
  const int length = static_cast<int>(values.size());
  Image image{upright ? Size{1, length} : Size{length, 1}, {}};
  for (const std::uint8_t value : values) image.rgb.insert(image.rgb.end(), 3, value);
  return image;
}

// The expected values are from Pillow's Image.resize with BICUBIC.
TEST(Resize, AgreesWithPillow) {
  for (const bool upright : {false, true}) {
    const Image row = GreyRow({0, 255, 255, 0, 40, 200, 10, 90, 255, 128, 3}, upright);
    for (const Image& expected :
         {GreyRow({162, 90, 111, 121}, upright),
          GreyRow({0, 152, 255, 245, 36, 0, 83, 200, 50, 24, 122, 252, 181, 69, 0}, upright)}) {
      EXPECT_EQ(Resize(row, expected.size).rgb, expected.rgb);
    }
  }
}

Image BlockMeans(const Image& image) {
  return std::min(image.size.width, image.size.height) < 8 ? image
                                                           : FromVips(ToVips(image).shrink(8, 8));
}

TEST(AwkwardFiles, LookLikeTheirTwinsOrAreRefused) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::filesystem::path corpus = SharedData() / "awkward";
  std::ifstream cases(corpus / "cases.csv");
  std::string line;
  std::getline(cases, line);
  int count = 0;
  for (std::string name, expect, twin; std::getline(cases, line); ++count) {
    std::istringstream cells(line);
    for (std::string* cell : {&name, &expect, &twin}) std::getline(cells, *cell, ',');
    SCOPED_TRACE(name);
    const std::filesystem::path file = corpus / name;
    EXPECT_EQ(IsNamedLikeImage(file) || BeginsLikeImage(file), expect != "ignored");
    if (expect != "twin") {
      EXPECT_NE(CauseOfRefusal(file), "");
      continue;
    }
    const auto has = [&name](const char* word) { return name.find(word) != name.npos; };
    const double tolerance = has("untagged") ? 25 : has("cmyk") || has("ycck") ? 6 : 2.5;
    EXPECT_LE(Difference(BlockMeans(Decode(file).image), BlockMeans(Decode(corpus / twin).image)),
              tolerance);
  }
  EXPECT_EQ(count, 58);
}

TEST(AwkwardFiles, IncludeASlideThatIsOnePictureAndAStackOfChannels) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::filesystem::path folder = SharedData() / "awkward" / "public";
  const Decoded slide = Decode(folder / "CMU-1-Small-Region.svs", {.crop = Rect{900, 900, 64, 64}});
  EXPECT_EQ(slide.full_size, (Size{2220, 2967}));
  EXPECT_EQ(slide.page_count, 1);
  EXPECT_EQ(Decode(folder / "multi-channel.ome.tif", {.page = 2}).page_count, 3);
}

}  // namespace
}  // namespace akin
