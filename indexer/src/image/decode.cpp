#include "indexer/image/decode.h"

#include <cmath>
#include <format>
#include <mutex>
#include <ranges>

#include "image/colour.h"
#include "image/jpeg_check.h"
#include "image/orientation.h"
#include "image/resampler.h"

namespace akin {
namespace {

// The whole pixels that `rect` touches.
Rect Outward(const Rect& rect) {
  constexpr double kSlack = 1e-6;  // So that rounding error does not add a row.
  const double x = std::floor(rect.x + kSlack);
  const double y = std::floor(rect.y + kSlack);
  return {x, y, std::ceil(rect.right() - kSlack) - x, std::ceil(rect.bottom() - kSlack) - y};
}

Size SizeOf(const Rect& rect) {
  return {static_cast<int>(rect.width), static_cast<int>(rect.height)};
}

Rect OnLevel(const Rect& rect, const PageLevel& level) {
  return {rect.x * level.scale_x + level.shift, rect.y * level.scale_y + level.shift,
          rect.width * level.scale_x, rect.height * level.scale_y};
}

// Reduced levels are made with crude filters, so some of the shrinking is left for ours.
const PageLevel& ChooseLevel(const ImagePage& page, const Rect& part, Size result) {
  constexpr double kHeadroom = 1.5;
  for (const PageLevel& level : page.levels | std::views::reverse) {
    const Rect box = OnLevel(part, level);
    if (box.width >= kHeadroom * result.width && box.height >= kHeadroom * result.height) {
      return level;
    }
  }
  return page.levels.front();
}

// Refuses what is past the limits, and lets one thread at a time hold a very large frame.
std::unique_lock<std::mutex> Admit(const ImageInput& input, const ImagePage& page,
                                   const Rect& read) {
  constexpr double kLargeFrame = 30e6;
  static std::mutex large_frame;
  if (page.access != PixelAccess::kWholeFrame) {
    input.CheckPixels(page.access == PixelAccess::kTiles ? read : Bounds(page.size),
                      kMaxPixelsRead);
    return {};
  }
  input.CheckPixels(Bounds(page.size), kMaxPixelsHeld);
  if (Bounds(page.size).area() < kLargeFrame) return {};
  return std::unique_lock(large_frame);
}

// Resizes one part of the rows that come from a larger `window` of the same level.
class Output {
 public:
  Output(const Rect& box, const Rect& window, Size size)
      : pixels_(PixelsOf(box, window)),
        left_(static_cast<int>(pixels_.x - window.x)),
        y_(window.y),
        resampler_(SizeOf(pixels_), {box.x - pixels_.x, box.y - pixels_.y, box.width, box.height},
                   size) {}

  // A JPEG's reduced levels drop a last, partial pixel, so a box can reach past `within`.
  static Rect PixelsOf(const Rect& box, const Rect& within) {
    return Intersect(Outward(box), within);
  }

  void AddRow(const void* row) {
    if (y_ >= pixels_.y && y_ < pixels_.bottom()) {
      resampler_.AddRow(static_cast<const std::uint8_t*>(row) + 3 * left_);
    }
    ++y_;
  }

  Image Take() { return resampler_.Take(); }

 private:
  Rect pixels_;
  int left_;
  double y_;
  Resampler resampler_;
};

Decoded DecodePage(const ImageInput& input, const ImagePage& page, const DecodeOptions& options) {
  if (options.page < 0 || options.page >= page.page_count) {
    input.Fail(std::format("has no page {}; its last is {}", options.page + 1, page.page_count));
  }
  const Orientation orientation(page.orientation);
  Decoded decoded{.full_size = orientation.Turn(page.size), .page_count = page.page_count};
  const Rect all = Bounds(decoded.full_size);
  const Rect asked = Intersect(options.crop.value_or(Inset(all, options.margin)), all);
  decoded.shown = Outward(asked);
  if (asked.empty() || decoded.shown.empty()) {
    input.Fail(std::format("the region lies outside its {} x {} pixels", all.width, all.height));
  }
  const Size size = orientation.Turn(options.resize ? options.resize(SizeOf(decoded.shown))
                                                    : SizeOf(decoded.shown));
  input.CheckPixels(Bounds(size), kMaxPixelsHeld);

  const Rect part = orientation.ToStored(decoded.shown, page.size);
  const PageLevel& level = ChooseLevel(page, part, size);
  const Rect whole = OnLevel(Bounds(page.size), level);
  const Rect read = options.thumbnail_side > 0 ? whole : OnLevel(part, level);
  const auto admission = Admit(input, page, Outward(read));
  vips::VImage srgb = OpenAsSrgb(page, level);
  const Rect available = Bounds({srgb.width(), srgb.height()});
  const Rect window = Output::PixelsOf(read, available);
  if (window.empty()) input.FailAsDamaged("a reduced level has the wrong size");
  if (window != available) srgb = srgb.crop(window.x, window.y, window.width, window.height);

  Output image(OnLevel(part, level), window, size);
  std::optional<Output> thumbnail;
  if (options.thumbnail_side > 0) {
    thumbnail.emplace(whole, window, FitWithin(page.size, options.thumbnail_side));
  }
  ForEachRow(srgb, [&](const void* row) {
    image.AddRow(row);
    if (thumbnail) thumbnail->AddRow(row);
  });
  decoded.image = orientation.ToUpright(image.Take());
  if (thumbnail) decoded.thumbnail = orientation.ToUpright(thumbnail->Take());
  return decoded;
}

// Gives `use` one page of the input, and turns libvips's failures into ours.
template <typename Use>
auto WithPage(const ImageInput& input, int number, const Use& use) {
  const ImageFormat format = FormatOf(input);
  StartVips();
  vips_error_clear();  // Calls that succeed leave complaints too.
  VipsFailOn fail_on = VIPS_FAIL_ON_ERROR;
  if (format == ImageFormat::kJpeg) {
    try {
      if (input.Read(input.size() - 2, 2) != std::string(2, '\0')) {
        return use(OpenPage(input, format, number, VIPS_FAIL_ON_WARNING));
      }
    } catch (const vips::VError&) {
      vips_error_clear();
    }
    CheckJpeg(input);
    fail_on = VIPS_FAIL_ON_NONE;
  }
  try {
    return use(OpenPage(input, format, number, fail_on));
  } catch (const vips::VError& error) {
    input.FailAsDamaged(TakeComplaint(error));
  }
}

Decoded DecodeInput(const ImageInput& input, const DecodeOptions& options) {
  return WithPage(input, options.page,
                  [&](const ImagePage& page) { return DecodePage(input, page, options); });
}

}  // namespace

Decoded Decode(const std::filesystem::path& file, const DecodeOptions& options) {
  return DecodeInput(ImageInput::File(file), options);
}

Decoded DecodeBytes(std::string_view bytes, const DecodeOptions& options) {
  return DecodeInput(ImageInput::Memory(bytes), options);
}

int PageCount(const std::filesystem::path& file) {
  return WithPage(ImageInput::File(file), 0, [](const ImagePage& page) { return page.page_count; });
}

}  // namespace akin
