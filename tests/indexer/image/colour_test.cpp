#include <cmath>
#include <limits>

#include "indexer/image/pictures.h"

namespace akin {
namespace {

using vips::VImage;

VImage As(const VImage& image, VipsBandFormat format, VipsInterpretation name) {
  return image.cast(format).copy(VImage::option()->set("interpretation", name));
}

VImage Grey16(const VImage& band) {
  return As(band, VIPS_FORMAT_USHORT, VIPS_INTERPRETATION_GREY16);
}
VImage Rgb16(const VImage& rgb) { return As(rgb, VIPS_FORMAT_USHORT, VIPS_INTERPRETATION_RGB16); }

VImage WithPixel(const VImage& band, double value) {
  return band.insert(VImage::black(1, 1).new_from_image(0).cast(band.format()).linear(0, value), 0,
                     0);
}

class Colour : public PictureTest {
 protected:
  double Error(const VImage& stored, const std::string& name, const Image& seen) const {
    return Difference(Decode(Save(stored, name)).image, seen);
  }
  VImage rgb = ToVips(scene);
};

TEST_F(Colour, FollowsAnEmbeddedProfile) {
  for (const int depth : {8, 16}) {
    const VImage p3 = rgb.icc_transform(
        "p3", VImage::option()->set("input_profile", "srgb")->set("depth", depth));
    EXPECT_LT(Error(p3, "a.png", scene), 1.0);
    EXPECT_GT(Error(p3, "a.png[keep=none]", scene), 5.0);
  }
}

TEST_F(Colour, ConvertsInksAndLab) {
  const VImage muted = (rgb * 0.4 + 80).cast(VIPS_FORMAT_UCHAR);  // Within a press's reach.
  const VImage inks = muted.icc_transform("cmyk", VImage::option()->set("input_profile", "srgb"));
  for (const char* name : {"a.jpg[Q=95]", "a.jpg[Q=95,keep=none]", "a.tif"}) {
    EXPECT_LT(Error(inks, name, FromVips(muted)), 4.0) << name;
  }
  EXPECT_LT(Error(rgb.colourspace(VIPS_INTERPRETATION_LABS), "a.tif", scene), 1.0);
  EXPECT_LT(Error(muted.colourspace(VIPS_INTERPRETATION_LABQ), "a.tif", FromVips(muted)), 1.0);
}

TEST_F(Colour, ScalesASixteenBitPhotographWithoutChangingItsContrast) {
  const VImage muted = (rgb * 0.5 + 60).cast(VIPS_FORMAT_UCHAR);
  for (const char* name : {"a.png", "a.tif", "a.jxl[lossless]", "a.jp2[lossless]", "a.ppm"}) {
    EXPECT_EQ(Error(Rgb16(muted * 257), name, FromVips(muted)), 0) << name;
  }
}

TEST_F(Colour, StretchesOtherDeepSamplesToTheirRange) {
  EXPECT_EQ(Error(Rgb16(rgb * 16), "a.tif", scene), 0);
  EXPECT_EQ(Error(Grey16(rgb[0] * 64), "a.png", Grey(scene)), 0);
  EXPECT_EQ(Error(Grey16(rgb[0] * 2 + 32768), "a.tif", Grey(scene)), 0);
  for (const auto format : {VIPS_FORMAT_CHAR, VIPS_FORMAT_SHORT, VIPS_FORMAT_INT, VIPS_FORMAT_FLOAT,
                            VIPS_FORMAT_DOUBLE}) {
    EXPECT_EQ(Error((rgb[0] - 128).cast(format), "a.tif", Grey(scene)), 0) << format;
  }
  EXPECT_EQ(Error(As(rgb / 255, VIPS_FORMAT_FLOAT, VIPS_INTERPRETATION_scRGB), "a.tif", scene), 0);
}

TEST_F(Colour, IsNotDarkenedByAHotPixel) {
  const Image large = Scene({200, 150});
  EXPECT_LT(Error(Grey16(WithPixel(ToVips(large)[0] * 8, 65535)), "a.tif", Grey(large)), 0.1);
}

TEST_F(Colour, ShowsGapsInFloatDataAsBlack) {
  for (const double gap : {std::nan(""), -9999.0, -3.4e38}) {
    // The pixel at the top left is black in the scene too.
    EXPECT_EQ(Error(WithPixel(rgb[0] / 7 + 100, gap), "a.tif", Grey(scene)), 0) << gap;
  }
}

TEST_F(Colour, StretchesACropLikeTheWholePicture) {
  const Rect crop{40, 0, 20, 20};
  EXPECT_EQ(Difference(Decode(Save(Grey16(rgb[0] * 16), "a.tif"), {.crop = crop}).image,
                       Crop(Grey(scene), crop)),
            0);
}

TEST_F(Colour, ShowsWhiteThroughTransparency) {
  Image blended = scene;
  for (std::size_t i = 0; i < scene.rgb.size(); ++i) {
    const double opacity = scene.rgb[i - i % 3 + 1] / 255.0;
    blended.rgb[i] = std::lround(opacity * scene.rgb[i] + (1 - opacity) * 255);
  }
  const VImage rgba = rgb.bandjoin(rgb[1]);
  for (const char* name : {"a.png", "a.tif", "a.tif[premultiply]", "a.webp[lossless]"}) {
    EXPECT_LT(Error(rgba, name, blended), 1.5) << name;
  }
  EXPECT_LT(Error(Rgb16(rgba * 257), "a.png", blended), 1.0);
  for (const double gain : {1.0, 4095.0 / 255}) {
    EXPECT_LT(Error(Rgb16(rgba * gain), "a.tif", blended), 1.0) << gain;
    EXPECT_LT(Error((rgba * gain)
                        .cast(VIPS_FORMAT_FLOAT)
                        .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB)),
                    "a.tif", blended),
              1.0)
        << gain;
  }
  EXPECT_LT(Error(Grey16(rgb[0].bandjoin(rgb[1]) * 257), "a.png", Grey(blended)), 1.0);
}

}  // namespace
}  // namespace akin
