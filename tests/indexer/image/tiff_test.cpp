#include <tiffio.h>

#include <algorithm>

#include "indexer/image/pictures.h"
#include "retrieval/base/files.h"

namespace akin {
namespace {

using testing::HasSubstr;

constexpr int kTile = 32;

struct Directory {
  Image image;
  int bands = 3;  // Those past the third hold zeros, and are marked as data.
  int bits = 8;   // The image's 8 bits come first, then zeros.
  bool tiled = false;
  bool planar = false;
  int photometric = PHOTOMETRIC_RGB;
  int kind = 0;
  int compression = COMPRESSION_NONE;
  const char* description = "";
  const char* no_data = nullptr;
};

// One tile or strip, packed bit by bit.
std::vector<std::uint8_t> Block(const Directory& from, int left, int top, Size size, int plane) {
  const int bands = from.planar ? 1 : from.bands;
  const int stride = (size.width * bands * from.bits + 7) / 8;
  std::vector<std::uint8_t> bytes(stride * size.height);
  for (int y = 0; y < std::min(size.height, from.image.size.height - top); ++y) {
    for (int i = 0; i < std::min(size.width, from.image.size.width - left) * bands; ++i) {
      const int band = plane + i % bands;
      const int pixel = (top + y) * from.image.size.width + left + i / bands;
      const int value = band < 3 ? from.image.rgb[3 * pixel + band] : 0;
      for (int bit = 0, at = i * from.bits; bit < 8; ++bit, ++at) {
        bytes[y * stride + at / 8] |= (value >> (7 - bit) & 1) << (7 - at % 8);
      }
    }
  }
  return bytes;
}

void WriteDirectory(TIFF* tiff, const Directory& from) {
  const Size size = from.image.size;
  TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, from.kind);
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, size.width);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, size.height);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, from.bands);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, from.bits);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, from.photometric);
  if (from.photometric == PHOTOMETRIC_YCBCR) TIFFSetField(tiff, TIFFTAG_YCBCRSUBSAMPLING, 1, 1);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, from.compression);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, from.planar ? 2 : 1);
  TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, from.description);
  if (from.no_data != nullptr) {
    static const TIFFFieldInfo field{TIFFTAG_GDAL_NODATA, -1, -1, TIFF_ASCII,
                                     FIELD_CUSTOM,        1,  0,  const_cast<char*>("NoData")};
    TIFFMergeFieldInfo(tiff, &field, 1);
    TIFFSetField(tiff, TIFFTAG_GDAL_NODATA, from.no_data);
  }
  const std::vector<std::uint16_t> extra(from.bands -
                                         (from.photometric == PHOTOMETRIC_MINISBLACK ? 1 : 3));
  if (!extra.empty()) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, extra.size(), extra.data());
  const Size block{from.tiled ? kTile : size.width, kTile};
  TIFFSetField(tiff, from.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, kTile);
  if (from.tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, kTile);
  std::uint32_t number = 0;
  for (int plane = 0; plane < (from.planar ? from.bands : 1); ++plane) {
    for (int top = 0; top < size.height; top += block.height) {
      for (int left = 0; left < size.width; left += block.width) {
        auto bytes = Block(from, left, top, block, plane);
        (from.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, number++, bytes.data(),
                                                                    std::ssize(bytes));
      }
    }
  }
  TIFFWriteDirectory(tiff);
}

class Tiff : public PictureTest {
 protected:
  std::filesystem::path Make(const std::vector<Directory>& directories) const {
    TIFF* tiff = TIFFOpen((folder / "a.tif").string().c_str(), "w");
    for (const Directory& directory : directories) WriteDirectory(tiff, directory);
    TIFFClose(tiff);
    return folder / "a.tif";
  }
};

TEST_F(Tiff, IsReadInEveryLayout) {
  const Image odd = Scene({75, 70});
  for (const bool tiled : {false, true}) {
    for (const bool planar : {false, true}) {
      for (const int bits : {8, 12, 16}) {
        for (const int bands : {3, 4, 6}) {
          const int photometric = bands == 6 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
          const auto file = Make({{odd, bands, bits, tiled, planar, photometric}});
          EXPECT_EQ(Difference(Decode(file).image, odd), 0)
              << tiled << planar << " " << bits << " bits, " << bands << " bands";
        }
      }
    }
  }
}

TEST_F(Tiff, ConvertsYCbCr) {
  const Image red_and_grey{{2, 1}, {76, 85, 255, 90, 128, 128}};
  EXPECT_THAT(Decode(Make({{.image = red_and_grey, .photometric = PHOTOMETRIC_YCBCR}})).image.rgb,
              testing::ElementsAre(254, 0, 0, 90, 90, 90));
}

TEST_F(Tiff, LeavesDeclaredGapsOutOfTheRange) {
  Image gappy = Grey(scene);
  for (std::uint8_t& value : gappy.rgb) value = value > 51 ? 255 : value;
  Image seen = gappy;
  for (std::uint8_t& value : seen.rgb) value = value == 255 ? 0 : value * 5;
  const auto file = Make({{.image = gappy, .bits = 12, .no_data = "4080"}});
  EXPECT_EQ(Difference(Decode(file).image, seen), 0);
}

TEST_F(Tiff, HasAPageForEachPictureButNoneForAPreview) {
  const Image half = Grey(Scene({48, 32}));
  const auto file =
      Make({{.image = Scene({9, 9}), .kind = FILETYPE_REDUCEDIMAGE}, {scene}, {half}});
  EXPECT_EQ(PageCount(file), 2);
  EXPECT_EQ(Difference(Decode(file).image, scene), 0);
  EXPECT_EQ(Difference(Decode(file, {.page = 1}).image, half), 0);
  EXPECT_THAT(CauseOfRefusal(file, {.page = 2}), HasSubstr("has no page 3"));
}

// The levels differ in colour, to show which one was read.
TEST_F(Tiff, ReadsTheSmallestLevelOfAPyramidThatServes) {
  const Image full = Scene({256, 128});
  const Image level = Grey(Scene({64, 32}));
  const auto file = Make({{.image = full, .tiled = true}, {.image = level, .tiled = true}});
  const auto to = [](Size size) { return [size](Size) { return size; }; };
  EXPECT_EQ(PageCount(file), 1);
  EXPECT_EQ(Difference(Decode(file, {.resize = to({32, 16})}).image, Resize(level, {32, 16})), 0);
  EXPECT_EQ(Difference(Decode(file, {.resize = to({64, 32})}).image, Resize(full, {64, 32})), 0);
  EXPECT_EQ(Difference(Decode(file, {.crop = Rect{128, 64, 128, 64}, .resize = to({16, 8})}).image,
                       Resize(Crop(level, {32, 16, 32, 16}), {16, 8})),
            0);
}

TEST_F(Tiff, FindsAPyramidInSubDirectories) {
  const Image full = Scene({512, 384});
  const auto file = Save(ToVips(full), "a.tif[tile,pyramid,subifd]");
  EXPECT_EQ(PageCount(file), 1);
  EXPECT_LT(Difference(Decode(file, {.resize = [](Size) { return Size{64, 48}; }}).image,
                       Resize(full, {64, 48})),
            1.0);
}

TEST_F(Tiff, NeverShowsASlidesLabelOrMacroImage) {
  const Image scan = Scene({256, 128});
  const Image label = Grey(Scene({64, 32}));  // Shaped like a level, to be mistaken for one.
  for (const char* maker : {"Aperio Image Library|AppMag = 20", "a scanner that nobody knows"}) {
    const auto file = Make({{.image = scan, .tiled = true, .description = maker},
                            {.image = Scene({32, 16})},
                            {.image = Scene({128, 64}), .tiled = true, .description = maker},
                            {.image = label, .kind = 1, .description = "Aperio\nlabel 64x32"},
                            {.image = Grey(Scene({400, 150})), .description = "Aperio\nmacro"}});
    EXPECT_EQ(PageCount(file), 1) << maker;
    const Decoded decoded =
        Decode(file, {.resize = [](Size) { return Size{16, 8}; }, .thumbnail_side = 16});
    EXPECT_LT(Difference(decoded.thumbnail, Resize(scan, {16, 8})), 2.0) << maker;
  }
}

TEST_F(Tiff, IsRefusedWhenAStripOrTileIsDamaged) {
  for (const bool tiled : {false, true}) {
    for (const bool planar : {false, true}) {
      std::string bytes = ReadFile(Make({{.image = scene,
                                          .tiled = tiled,
                                          .planar = planar,
                                          .compression = COMPRESSION_ADOBE_DEFLATE}}));
      bytes.replace(8, 200, 200, '\0');
      EXPECT_THAT(CauseOfRefusal(Write("b.tif", bytes)), HasSubstr("damaged")) << tiled << planar;
    }
  }
}

TEST_F(Tiff, ForgivesTagsThatItDoesNotKnow) {
  for (const bool tiled : {false, true}) {
    std::string bytes =
        ReadFile(Make({{.image = scene, .tiled = tiled, .description = "to be renumbered"}}));
    bytes.replace(bytes.rfind(std::string("\x0E\x01\x02\x00", 4)), 2, "\xEE\xEE");
    EXPECT_EQ(Difference(Decode(Write("b.tif", bytes)).image, scene), 0);
  }
}

}  // namespace
}  // namespace akin
