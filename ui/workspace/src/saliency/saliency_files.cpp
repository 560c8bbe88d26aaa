// WriteSaliency.

#include <algorithm>
#include <cmath>
#include <format>

#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/hash.h"
#include "retrieval/base/text.h"
#include "retrieval/table/npy.h"
#include "workspace/exporting.h"
#include "workspace/saliency.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestStem = 120;  // Bytes; a file system takes 255.

// The image's own name is for people; the hash keeps apart all that could share it.
std::string StemOf(const Saliency& saliency, const fs::path& file) {
  std::string stem = Printable(file.stem().string()).substr(0, kLongestStem);
  while (!IsUtf8(stem)) stem.pop_back();
  std::ranges::replace(stem, '\\', '_');
  const SaliencyOptions& options = saliency.options;
  const std::string all =
      std::format("{}\n{}\n{}\n{} {} {} {} {}", saliency.image, saliency.question.classifier,
                  saliency.label, options.steps, options.samples, options.superpixels,
                  options.quantile.value_or(-1), options.dropouts);
  return std::format("{}.{}.{}", stem, EntryOf(options.method).name,
                     ContentHash(all).substr(0, 12));
}

int Whole(double pixels) { return static_cast<int>(std::lround(pixels)); }

Matrix Covering(const Saliency& saliency, const Rect& covered, Size size) {
  const Rect seen = Intersect(saliency.seen, covered);
  const int left = std::min(Whole(seen.x - covered.x), size.width - 1);
  const int top = std::min(Whole(seen.y - covered.y), size.height - 1);
  const Size part{std::clamp(Whole(seen.width), 1, size.width - left),
                  std::clamp(Whole(seen.height), 1, size.height - top)};
  if (part == size) return saliency.map.At(size);
  Matrix map = Matrix::Zero(size.height, size.width);
  map.block(top, left, part.height, part.width) = saliency.map.At(part);
  return map;
}

}  // namespace

SaliencyFiles WriteSaliency(Workspace& workspace, const Saliency& saliency, const fs::path& folder,
                            double opacity) {
  Decoded view = View(workspace, saliency.image);
  const Size size{std::max(1, Whole(view.shown.width)), std::max(1, Whole(view.shown.height))};
  if (view.image.size != size) view.image = Resize(view.image, size);  // A thumbnail stood in.
  const Matrix map = Covering(saliency, view.shown, size);

  MakeFolder(folder);
  const std::string stem = StemOf(saliency, Locate(&workspace.library(), saliency.image).file);
  const fs::path place = fs::canonical(folder);
  SaliencyFiles files{place / (stem + ".png"), place / (stem + ".npy"), view.shown};
  RequireSafeOutput(workspace.library(), files.picture);
  WriteFile(files.picture, EncodePng(Overlay(view.image, map, opacity)));
  WriteFile(files.map,
            NpyHeader(size.height, size.width)
                .append(reinterpret_cast<const char*>(map.data()), map.size() * sizeof(float)));
  return files;
}

}  // namespace akin
