#include "published/edition.h"

#include <algorithm>
#include <cmath>

#include "retrieval/base/error.h"

namespace akin {
namespace {

// The page's number, width and height; then the rectangle, which is empty for the whole page.
constexpr std::size_t kPlaceValues = 7;
constexpr std::size_t kPlaceBytes = kPlaceValues * sizeof(double);

template <typename... T>
std::string Joined(const std::vector<T>&... parts) {
  std::vector<std::byte> bytes;
  (std::ranges::copy(std::as_bytes(std::span(parts)), std::back_inserter(bytes)), ...);
  return BytesLiteral(bytes);
}

void RequireWhole(bool whole) {
  if (!whole) throw Error("a published image is damaged; publish the library again");
}

}  // namespace

std::size_t ListsFor(std::size_t images) {
  constexpr std::size_t kMostLists = 2000;  // pgvector's k-means needs memory for their square.
  return std::clamp<std::size_t>(static_cast<std::size_t>(3 * std::sqrt(images)), 1, kMostLists);
}

bool HasPublications(Server& server) {
  return server.Run("SELECT 1 WHERE to_regclass('akin_publications') IS NOT NULL").size() > 0;
}

std::string IdsLiteral(std::span<const SpecimenId> ids) {
  std::vector<std::string> numbers;
  numbers.reserve(ids.size());
  for (const SpecimenId id : ids) numbers.push_back(std::to_string(Slot(id)));
  return ArrayLiteral(numbers);
}

SpecimenId IdOf(const ServerRows& rows, int row) {
  return SpecimenId{static_cast<std::int64_t>(rows.Number(row, 0))};
}

std::string PackImage(const PublishedImage& image) {
  const Specimen& specimen = image.specimen;
  const Rect page = Bounds(specimen.page_size);
  const Rect rect = specimen.rect.value_or(Rect{});
  return Joined(std::vector{1.0 * specimen.page, page.width, page.height, rect.x, rect.y,
                            rect.width, rect.height},
                image.whole);
}

void UnpackImage(std::string_view cell, int dimension, PublishedImage& image) {
  RequireWhole(cell.size() == kPlaceBytes + dimension * sizeof(float));
  const auto place = ValuesOf<double>(cell.substr(0, kPlaceBytes));
  image.specimen.page = static_cast<int>(place[0]);
  image.specimen.page_size = {static_cast<int>(place[1]), static_cast<int>(place[2])};
  const Rect rect{place[3], place[4], place[5], place[6]};
  if (!rect.empty()) image.specimen.rect = rect;
  image.whole = ValuesOf<float>(cell.substr(kPlaceBytes));
}

std::string PackSegments(const Regions& regions) {
  if (regions.means.empty()) return BytesLiteral({});
  const std::vector<Eigen::half> means(regions.means.begin(), regions.means.end());
  return Joined(std::vector{regions.grid}, means, regions.segment_of_patch);
}

Regions UnpackSegments(std::string_view cell, int dimension) {
  const std::size_t mean_bytes = sizeof(Eigen::half) * kSegmentsPerImage * dimension;
  RequireWhole(cell.size() > sizeof(Size) + mean_bytes);
  const auto means = ValuesOf<Eigen::half>(cell.substr(sizeof(Size), mean_bytes));
  Regions regions{ValuesOf<Size>(cell.substr(0, sizeof(Size))).front(),
                  ValuesOf<std::uint8_t>(cell.substr(sizeof(Size) + mean_bytes)),
                  {means.begin(), means.end()}};
  RequireWhole(regions.grid.width > 0 &&
               std::int64_t{regions.grid.width} * regions.grid.height ==
                   std::ssize(regions.segment_of_patch) &&
               std::ranges::max(regions.segment_of_patch) < kSegmentsPerImage);
  return regions;
}

}  // namespace akin
