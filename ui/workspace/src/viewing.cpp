#include "workspace/viewing.h"

#include "framing.h"
#include "indexer/pipeline/model_view.h"
#include "indexer/pipeline/tiling.h"
#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/store/tiles.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// Reads the stored thumbnail as though it were the full-size page.
Decoded DecodeThumbnail(const std::string& jpeg, const Specimen& specimen,
                        const DecodeOptions& options) {
  const Rect covered = specimen.rect.value_or(Bounds(specimen.page_size));
  const Rect shown = Intersect(options.crop.value_or(Inset(covered, options.margin)), covered);
  const Size size = DecodeBytes(jpeg).full_size;
  const double across = size.width / covered.width;
  const double down = size.height / covered.height;
  const Rect crop{(shown.x - covered.x) * across, (shown.y - covered.y) * down,
                  shown.width * across, shown.height * down};
  return {DecodeBytes(jpeg, {.crop = crop, .resize = options.resize}).image, specimen.page_size,
          shown};
}

Decoded DecodeSpecimen(const Library* library, const std::string& image, DecodeOptions options) {
  const Specimen specimen = Locate(library, image);
  if (specimen.file.empty()) throw FileError(image, "is an imported vector, and has no picture");
  options = Framing(specimen, std::move(options));
  std::error_code unreachable;
  if (specimen.id != SpecimenId{} && !fs::exists(specimen.file, unreachable)) {
    const std::string jpeg = library->Thumbnail(specimen.id);
    if (!jpeg.empty()) return DecodeThumbnail(jpeg, specimen, options);
  }
  return Decode(specimen.file, options);
}

Margin MarginOf(const Library* library) {
  return library != nullptr ? library->encoder().value_or(EncoderInfo{}).margin : Margin{};
}

}  // namespace

Specimen Locate(const Library* library, const std::string& image) {
  if (image.empty()) throw UsageError("an image's name is empty");
  if (image.find('\0') != std::string::npos) throw UsageError("an image's name holds a zero byte");
  if (const auto id = library != nullptr ? library->Find(image) : std::nullopt) {
    return library->Describe(*id);
  }
  std::error_code unreachable;
  Specimen outside{.name = fs::weakly_canonical(fs::absolute(image), unreachable).string()};
  outside.file = outside.name;
  if (fs::exists(outside.file, unreachable)) return outside;
  const std::size_t mark = outside.name.rfind('#');
  if (mark != std::string::npos && fs::exists(outside.name.substr(0, mark), unreachable)) {
    const std::string part = outside.name.substr(mark + 1);
    outside.file = outside.name.substr(0, mark);
    outside.rect = ParseTileName(part);
    if (outside.rect) return outside;
    const auto number = part.starts_with("page") ? ParseNumber(part.substr(4)) : std::nullopt;
    if (number && *number >= 1 && *number <= PageCount(outside.file)) {
      outside.page = static_cast<int>(*number) - 1;
      return outside;
    }
  }
  throw FileError(image, library != nullptr ? "is neither a file nor in the library; check the path"
                                            : "no such file; check the path");
}

Decoded View(const Library* library, const std::string& image, const ViewOptions& options) {
  DecodeOptions decode{.crop = options.crop,
                       .margin = options.within_margin ? MarginOf(library) : Margin{}};
  if (options.longest == 0) return DecodeSpecimen(library, image, decode);
  decode.resize = [&](Size size) { return FitWithin(size, options.longest); };
  // A slide's overview is kept, since one without a pyramid takes minutes to read.
  if (library != nullptr && !options.crop && options.longest <= kOverviewSide) {
    const Specimen whole = Locate(library, image);
    if (!whole.rect && whole.page == 0 && SlideOf(*library, whole.id)) {
      return DecodeThumbnail(library->Thumbnail(whole.id), whole, decode);
    }
  }
  return DecodeSpecimen(library, image, decode);
}

Decoded View(Workspace& workspace, const std::string& image, const ViewOptions& options) {
  return View(&workspace.library(), image, options);
}

Decoded ViewAsModel(const Library* library, const Encoder& encoder, const std::string& image,
                    const std::optional<Rect>& region) {
  return DecodeSpecimen(library, image,
                        ForModel(encoder, {.crop = region, .margin = MarginOf(library)}));
}

Decoded ViewAsModel(Workspace& workspace, const std::string& image,
                    const std::optional<Rect>& region) {
  return ViewAsModel(&workspace.library(), *workspace.encoder(), image, region);
}

}  // namespace akin
