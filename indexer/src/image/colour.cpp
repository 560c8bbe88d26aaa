#include "image/colour.h"

#include <algorithm>
#include <ranges>
#include <string_view>

#include "image/sample_range.h"

namespace akin {
namespace {

using vips::VImage;

bool IsCmyk(const VImage& image) {
  return image.interpretation() == VIPS_INTERPRETATION_CMYK && image.bands() >= 4;
}

bool IsLab(const VImage& image) {
  const VipsInterpretation space = image.interpretation();
  return space == VIPS_INTERPRETATION_LAB || space == VIPS_INTERPRETATION_LABQ ||
         space == VIPS_INTERPRETATION_LABS;
}

// Grey, RGB or CMYK, without alpha and further bands of data.
VImage Colours(const VImage& image, const ImagePage& page) {
  const int available = std::min(image.bands(), page.alpha_band.value_or(image.bands()));
  const int count = IsCmyk(image) ? 4 : available >= 3 ? 3 : 1;
  return count == image.bands() ? image : image.extract_band(0, VImage::option()->set("n", count));
}

// The smallest level that still shows the picture's range of values.
const PageLevel& Overview(const ImagePage& page) {
  constexpr double kPixels = 1e6;
  for (const PageLevel& level : page.levels | std::views::reverse) {
    if (Bounds(page.size).area() * level.scale_x * level.scale_y >= kPixels) return level;
  }
  return page.levels.front();
}

// Gaps in the data are black.
VImage Stretch(const VImage& colours, const ImagePage& page, SampleRange range, double white) {
  VImage known = colours.cast(VIPS_FORMAT_FLOAT);
  // NOLINTNEXTLINE(misc-redundant-expression): NaN alone differs from itself.
  VImage gaps = known != known;
  if (page.no_data) gaps = gaps | (known == static_cast<float>(*page.no_data));
  const double gain = white / (range.white - range.black);
  known = gaps.ifthenelse(0.0, known.linear(gain, 0.5 - gain * range.black));
  return known.cast(white > 255 ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR);
}

bool NeedsProfile(const VImage& colours) {
  if (IsCmyk(colours)) return true;
  if (colours.get_typeof(VIPS_META_ICC_NAME) == 0) return false;
  std::size_t length = 0;
  const auto* bytes = static_cast<const char*>(colours.get_blob(VIPS_META_ICC_NAME, &length));
  // Most tagged photographs carry this one sRGB profile, and converting costs more than decoding.
  constexpr std::size_t kCommonSrgbLength = 3144;
  const std::string_view profile(bytes, length);
  if (length == kCommonSrgbLength && profile.find("sRGB IEC61966-2.1") != profile.npos)
    return false;
  return vips_icc_is_compatible_profile(colours.get_image(), bytes, length) != 0;
}

VImage ApplyProfile(const VImage& colours) {
  return colours.icc_transform("srgb", VImage::option()
                                           ->set("embedded", true)
                                           ->set("intent", VIPS_INTENT_RELATIVE)
                                           ->set("depth", 8));
}

// libvips goes by this name for the bands and the depth, and loaders often guess it wrong.
VImage Named(const VImage& colours) {
  const bool deep = colours.format() == VIPS_FORMAT_USHORT;
  VipsInterpretation name = deep ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_B_W;
  if (colours.bands() == 3) name = deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB;
  if (colours.bands() == 4) name = VIPS_INTERPRETATION_CMYK;
  if (name == colours.interpretation()) return colours;
  return colours.copy(VImage::option()->set("interpretation", name));
}

// Like its colours, a camera's alpha may use fewer bits than the file has.
double FullOpacity(const VImage& alpha) {
  const double greatest = alpha.max();
  for (const double full : {1.0, 255.0, 1023.0, 4095.0, 16383.0, 65535.0}) {
    if (greatest <= 1.01 * full) return std::min(full, vips_image_get_format_max(alpha.format()));
  }
  return greatest;
}

}  // namespace

VImage OpenAsSrgb(const ImagePage& page, const PageLevel& level) {
  VImage image = level.open();
  // By way of floats: the direct route from 8-bit Lab is a coarse table.
  if (IsLab(image))
    image = image.colourspace(VIPS_INTERPRETATION_LAB).colourspace(VIPS_INTERPRETATION_sRGB);
  VImage colours = Colours(image, page);
  const bool has_alpha = page.alpha_band && *page.alpha_band < image.bands();
  VImage opacity = has_alpha ? image[*page.alpha_band] : VImage();
  if (colours.format() != VIPS_FORMAT_UCHAR) {
    // Finding a range takes a pass of its own. Memory spares a second decoding, up to a point.
    constexpr std::uint64_t kMaxHeldBytes = 64 << 20;
    const bool hold =
        &level == &Overview(page) && VIPS_IMAGE_SIZEOF_IMAGE(image.get_image()) <= kMaxHeldBytes;
    if (hold) image = image.copy_memory();
    const auto overview = [&] { return hold ? image : Overview(page).open(); };
    if (has_alpha) {
      const double gain = 255 / FullOpacity(overview()[*page.alpha_band]);
      opacity = image[*page.alpha_band].linear(gain, 0.5).cast(VIPS_FORMAT_UCHAR);
    }
    colours = Colours(image, page);
    const SampleRange range = IsCmyk(colours)
                                  ? SampleRange{0, 65535}
                                  : FindSampleRange(Colours(overview(), page), page.no_data);
    // A profile may be linear, which 8 bits would band.
    const bool tagged = colours.get_typeof(VIPS_META_ICC_NAME) != 0;
    colours = Stretch(colours, page, range, tagged ? 65535 : 255);
  }
  colours = Named(colours);
  if (NeedsProfile(colours)) {
    colours = ApplyProfile(colours);
  } else if (colours.interpretation() != VIPS_INTERPRETATION_sRGB) {
    colours = colours.colourspace(VIPS_INTERPRETATION_sRGB);
  }
  if (!has_alpha) return colours;
  return colours.bandjoin(opacity).flatten(VImage::option()->set("background", 255.0));
}

}  // namespace akin
