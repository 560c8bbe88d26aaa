#include <rapidcheck.h>
#include <turbojpeg.h>

#include <format>

#include "indexer/image/pictures.h"
#include "retrieval/base/files.h"

namespace akin {
namespace {

using testing::HasSubstr;
using vips::VImage;

class EveryFormat : public PictureTest, public testing::WithParamInterface<const char*> {};

INSTANTIATE_TEST_SUITE_P(, EveryFormat,
                         testing::Values("a.jpg[Q=95]", "a.jpg[Q=95,interlace]", "a.png",
                                         "a.png[interlace]", "a.webp[lossless]", "a.tif",
                                         "a.tif[tile,tile_width=32,tile_height=32,compression=lzw]",
                                         "a.heic[Q=90]", "a.avif[Q=90,effort=0]", "a.jp2[lossless]",
                                         "a.jxl[lossless,effort=1]", "a.bmp", "a.ppm"));

TEST_P(EveryFormat, IsKnownByItsContentUnderAnyName) {
  const auto file = Write("scan[1] 5%d.gif", ReadFile(Save(ToVips(scene), GetParam())));
  EXPECT_TRUE(BeginsLikeImage(file));
  EXPECT_EQ(PageCount(file), 1);
  EXPECT_LT(Difference(Decode(file).image, scene), 2.5);
}

TEST_P(EveryFormat, IsRefusedWhenTruncated) {
  const std::string bytes = ReadFile(Save(ToVips(Scene({320, 240})), GetParam()));
  for (const int percent : {10, 55, 90}) {
    const auto file = Write("half", bytes.substr(0, bytes.size() * percent / 100));
    EXPECT_THAT(CauseOfRefusal(file), HasSubstr("truncated")) << percent;
  }
}

TEST_P(EveryFormat, GivesTheSameCropFromAReducedLevel) {
  const Image large = Scene({803, 605});
  const Rect crop{101, 203, 602, 399};
  const Decoded decoded = Decode(Save(ToVips(large), GetParam()),
                                 {.crop = crop, .resize = [](Size) { return Size{40, 30}; }});
  EXPECT_EQ(decoded.full_size, large.size);
  EXPECT_EQ(decoded.shown, crop);
  EXPECT_LT(Difference(decoded.image, Resize(Crop(large, crop), {40, 30})), 1.5);
}

TEST_P(EveryFormat, IsReadOrRefusedWithACauseWhateverByteIsWrong) {
  const std::string bytes = ReadFile(Save(ToVips(scene), GetParam()));
  EXPECT_TRUE(rc::check([&] {
    std::string changed = bytes;
    changed[*rc::gen::inRange<std::size_t>(0, std::min<std::size_t>(bytes.size(), 600))] =
        *rc::gen::arbitrary<char>();
    const std::string cause = CauseOfRefusal(
        Write("changed", changed), {.resize = [](Size size) { return FitWithin(size, 32); }});
    RC_ASSERT(cause.find('\n') == std::string::npos);
  }));
}

class Formats : public PictureTest {};

TEST_F(Formats, StandUprightInEveryOrientation) {
  const Rect crop{10, 20, 30, 24};
  for (const char* name : {"a.jpg[Q=95]", "a.png", "a.tif", "a.webp[lossless]"}) {
    for (int orientation = 1; orientation <= 8; ++orientation) {
      SCOPED_TRACE(std::format("{} {}", name, orientation));
      VImage stored = ToVips(scene).copy();
      stored.set(VIPS_META_ORIENTATION, orientation);
      const Image upright = FromVips(stored.autorot());
      const auto file = Save(stored, name);
      EXPECT_LT(Difference(Decode(file).image, upright), 1.5);
      EXPECT_LT(Difference(Decode(file, {.crop = crop}).image, Crop(upright, crop)), 1.5);
    }
  }
}

TEST_F(Formats, ShowAnAnimationsFirstFrame) {
  VImage frames = ToVips(scene).join(ToVips(Grey(scene)), VIPS_DIRECTION_VERTICAL).copy();
  frames.set(VIPS_META_PAGE_HEIGHT, scene.size.height);
  const auto file = Save(frames, "a.webp[lossless]");
  EXPECT_EQ(PageCount(file), 1);
  EXPECT_EQ(Difference(Decode(file).image, scene), 0);
}

TEST_F(Formats, ForgiveAJpegWhosePictureIsWhole) {
  const std::string whole = EncodeJpeg(scene, 95);
  std::string stray = whole;
  stray.insert(whole.find("\xFF\xDA"), "stray");
  for (const std::string& bytes : {stray, whole.substr(0, whole.size() - 2), whole + "a video clip",
                                   whole + std::string(500, '\0')}) {
    EXPECT_LT(Difference(Decode(Write("a.jpg", bytes)).image, scene), 2.5);
  }
}

TEST_F(Formats, RefuseAJpegThatOnlyLooksWhole) {
  const std::string whole = EncodeJpeg(scene, 95);
  const std::string half = whole.substr(0, whole.size() * 2 / 3);
  EXPECT_THAT(CauseOfRefusal(Write("a.jpg", half + "\xFF\xD9")), HasSubstr("damaged"));
  EXPECT_THAT(CauseOfRefusal(Write("a.jpg", half + std::string(99'999, '\0'))),
              testing::StartsWith("truncated"));
}

TEST_F(Formats, IncludeLosslessAndTwelveBitJpeg) {
  const Image large = Scene({320, 240});
  std::vector<short> deep(large.rgb.begin(), large.rgb.end());
  for (short& value : deep) value *= 16;
  for (const bool lossless : {false, true}) {
    void* codec = tj3Init(TJINIT_COMPRESS);
    tj3Set(codec, TJPARAM_LOSSLESS, lossless);
    tj3Set(codec, TJPARAM_QUALITY, 98);
    tj3Set(codec, TJPARAM_SUBSAMP, TJSAMP_444);
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    lossless ? tj3Compress8(codec, large.rgb.data(), 320, 0, 240, TJPF_RGB, &bytes, &size)
             : tj3Compress12(codec, deep.data(), 320, 0, 240, TJPF_RGB, &bytes, &size);
    const std::string jpeg(bytes, bytes + size);
    tj3Free(bytes);
    tj3Destroy(codec);
    EXPECT_LT(Difference(DecodeBytes(jpeg, {.resize = [](Size) { return Size{16, 12}; }}).image,
                         Resize(large, {16, 12})),
              1.0);
    EXPECT_THAT(CauseOfRefusal(Write("a.jpg", jpeg.substr(0, size / 2))), HasSubstr("truncated"));
  }
}

TEST_F(Formats, HonourNetpbmsOwnWhiteInAnyLayout) {
  for (const char* text : {"P2\n2 1\n15\n3 15\n", "P2 2 1 15 3 15", "P2\t2\t1\t1000\t200\t1000\n",
                           "P5 2 1 255 \x33\xFF", "P3 2 1 5 1 1 1 5 5 5\n"}) {
    EXPECT_THAT(DecodeBytes(text).image.rgb, testing::ElementsAre(51, 51, 51, 255, 255, 255))
        << text;
  }
  EXPECT_THAT(DecodeBytes("P1\n2 1\n10\n").image.rgb, testing::ElementsAre(0, 0, 0, 255, 255, 255));
  for (const char* cut : {"P2\n2 2\n15\n3 15\n", "P5\n4 4\n255\nabcde"}) {
    EXPECT_THAT(CauseOfRefusal(Write("a.pgm", cut)), HasSubstr("truncated")) << cut;
  }
}

TEST_F(Formats, SayWhatAFileIsInstead) {
  EXPECT_THAT(CauseOfRefusal(Write("a.jpg", "")), HasSubstr("empty"));
  EXPECT_THAT(CauseOfRefusal(Write("a.jpg", "\n<!DOCTYPE html>")), HasSubstr("web page"));
  EXPECT_THAT(CauseOfRefusal(Write("a.NEF", ReadFile(Save(ToVips(scene), "a.tif")))),
              HasSubstr("camera raw"));
  EXPECT_THAT(CauseOfRefusal(folder / "absent.jpg"), HasSubstr("No such file"));
  EXPECT_THAT(CauseOfRefusal(folder.path()), HasSubstr("cannot be read"));
}

TEST_F(Formats, DoNotIncludeDocumentsOrDrawings) {
  for (const char* text : {R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>)",
                           "%PDF-1.4\n", "push graphic-context\nviewbox 0 0 9 9\n", "1,2\n3,4\n",
                           "BMI of the donors, by year\n", "P1 was the first plate\n"}) {
    const auto file = Write("a.png", text);
    EXPECT_FALSE(BeginsLikeImage(file)) << text;
    EXPECT_THAT(CauseOfRefusal(file), HasSubstr("not an image")) << text;
  }
}

TEST_F(Formats, RefuseAHeaderThatPromisesTooManyPixels) {
  std::string bytes = EncodeJpeg(scene, 50);
  bytes.replace(bytes.find("\xFF\xC0"), 2, "\xFF\xC2");  // Progressive: decoded at once.
  bytes.replace(bytes.find("\xFF\xC2") + 5, 4, "\xF0\x01\xF0\x01");
  EXPECT_THAT(CauseOfRefusal(Write("a.jpg", bytes), {.resize = [](Size) { return Size{8, 8}; }}),
              HasSubstr("too large: 61441 x 61441"));
}

}  // namespace
}  // namespace akin
