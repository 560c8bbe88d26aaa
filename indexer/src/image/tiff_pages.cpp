#include "image/tiff_pages.h"

#include <glib.h>

#include <algorithm>
#include <cmath>
#include <format>

#include "image/tiff_file.h"
#include "indexer/image/decode.h"

namespace akin {
namespace {

constexpr int kLargestLabelSide = 4096;

std::optional<double> NoData(const TiffFile& tiff) {
  const TIFFField* field = TIFFFindField(tiff.get(), TIFFTAG_GDAL_NODATA, TIFF_ANY);
  // libtiff does not know this tag, and so hands it over with a length.
  if (field == nullptr || !TIFFFieldPassCount(field)) return std::nullopt;
  const char* text = nullptr;
  std::uint32_t length = 0;
  if (!TIFFGetField(tiff.get(), TIFFTAG_GDAL_NODATA, &length, &text)) return std::nullopt;
  return g_ascii_strtod(std::string(text, length).c_str(), nullptr);
}

std::optional<int> AlphaBand(const TiffFile& tiff, int bands) {
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  for (int i = 0; i < count; ++i) {
    if (kinds[i] != EXTRASAMPLE_UNSPECIFIED) return bands - count + i;
  }
  return std::nullopt;
}

TiffDirectory Describe(const TiffFile& tiff, const ImageInput& input, int index) {
  TIFF* file = tiff.get();
  const auto kind = tiff.Tag<std::uint32_t>(TIFFTAG_SUBFILETYPE);
  const int bands = tiff.Tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const bool tiled = TIFFIsTiled(file) != 0;
  const std::uint32_t last = (tiled ? TIFFNumberOfTiles(file) : TIFFNumberOfStrips(file)) - 1;
  std::uint16_t across = 1;
  std::uint16_t down = 1;
  TIFFGetFieldDefaulted(file, TIFFTAG_YCBCRSUBSAMPLING, &across, &down);
  return {
      .index = index,
      .offset = TIFFCurrentDirOffset(file),
      .size = {static_cast<int>(tiff.Tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
               static_cast<int>(tiff.Tag<std::uint32_t>(TIFFTAG_IMAGELENGTH))},
      .bands = bands,
      .bits = tiff.Tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE),
      .orientation = tiff.Tag<std::uint16_t>(TIFFTAG_ORIENTATION),
      .photometric = tiff.Tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC),
      .compression = tiff.Tag<std::uint16_t>(TIFFTAG_COMPRESSION),
      .subsampled = across * down > 1,
      .tiled = tiled,
      .planar = bands > 1 && tiff.Tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE,
      .reduced = (kind & FILETYPE_REDUCEDIMAGE) != 0,
      .mask = (kind & FILETYPE_MASK) != 0,
      .truncated =
          TIFFGetStrileOffset(file, last) + TIFFGetStrileByteCount(file, last) > input.size(),
      .alpha_band = AlphaBand(tiff, bands),
      .no_data = NoData(tiff),
  };
}

std::vector<TiffDirectory> ReadDirectories(const ImageInput& input) {
  const TiffFile tiff(input);
  std::vector<TiffDirectory> directories;
  std::vector<std::vector<std::uint64_t>> sub_offsets;
  while (true) {
    directories.push_back(Describe(tiff, input, static_cast<int>(directories.size())));
    std::uint16_t count = 0;
    const std::uint64_t* offsets = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_SUBIFD, &count, &offsets);
    sub_offsets.emplace_back(offsets, offsets + count);
    if (TIFFLastDirectory(tiff.get())) break;
    if (directories.size() == kMaxPages) {
      input.Fail(std::format("has more than {} pages; split it", kMaxPages));
    }
    if (!TIFFReadDirectory(tiff.get())) tiff.Fail();
  }
  for (int index = 0; index < std::ssize(sub_offsets); ++index) {
    for (int sub = 0; sub < std::ssize(sub_offsets[index]); ++sub) {
      if (!TIFFSetSubDirectory(tiff.get(), sub_offsets[index][sub])) tiff.Fail();
      directories.push_back(Describe(tiff, input, index));
      directories.back().sub_index = sub;
    }
  }
  return directories;
}

// Many writers do not mark a pyramid's levels, so their shape has to tell.
bool IsNextLevel(const TiffPage& page, const TiffDirectory& next) {
  const TiffDirectory& full = page.front();
  if (next.sub_index && next.index != full.index) return false;
  if (!next.sub_index && (full.tiled ? !next.tiled : !next.reduced)) return false;
  const double scale = 1.0 * next.size.width / full.size.width;
  const double rounding = 1 + 1.0 * full.size.height / full.size.width;
  return next.bands == full.bands && next.bits == full.bits &&
         next.size.width < 0.75 * page.back().size.width &&
         std::abs(next.size.height - scale * full.size.height) <= rounding;
}

// Beside a tiled scan lie its other channels, of its own size, and other scans, which are large.
// The rest are photographs of the glass, and may name a patient.
bool IsLabelOrMacro(const TiffPage& page, const TiffPage& scan) {
  const TiffDirectory& picture = page.front();
  if (!scan.front().tiled || picture.size == scan.front().size) return false;
  if (!picture.tiled) return true;
  return scan.size() > 1 && std::max(picture.size.width, picture.size.height) <= kLargestLabelSide;
}

}  // namespace

std::vector<TiffPage> ReadTiffPages(const ImageInput& input) {
  const std::vector<TiffDirectory> directories = ReadDirectories(input);
  std::vector<TiffPage> pages;
  for (const TiffDirectory& directory : directories) {
    if (directory.size.width <= 0 || directory.size.height <= 0) input.FailAsDamaged("no size");
    if (directory.mask) continue;
    const auto owner = std::ranges::find_if(
        pages, [&](const TiffPage& page) { return IsNextLevel(page, directory); });
    if (owner != pages.end()) {
      owner->push_back(directory);
    } else if (!directory.reduced && !directory.sub_index) {
      pages.push_back({directory});
    }
  }
  if (pages.empty()) pages.push_back({directories.front()});
  const TiffPage scan = std::ranges::max(pages, {}, [](const TiffPage& page) {
    return std::pair(page.size() > 1, Bounds(page.front().size).area());
  });
  std::erase_if(pages, [&](const TiffPage& page) { return IsLabelOrMacro(page, scan); });
  return pages;
}

}  // namespace akin
