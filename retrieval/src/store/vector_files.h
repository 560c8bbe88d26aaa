#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "retrieval/base/files.h"
#include "store/records.h"

// An encoder's two append-only files. Row n of each belongs to the same image, and only the rows
// that SQLite counts are real: whatever follows was never committed, and is written over.

namespace akin {

static_assert(std::endian::native == std::endian::little, "the files are little-endian");

// One image's row in the regions file: this, the segments' int8 codes, then a segment number for
// each patch, padded to four bytes.
struct RegionHeader {
  std::array<float, kSegmentsPerImage> scales;
  std::uint16_t grid_width;
  std::uint16_t grid_height;
};

std::size_t VectorRowBytes(const EncoderInfo& encoder);
std::size_t RegionRowBytes(const EncoderInfo& encoder);  // 0 without regions.

std::string PackRegions(const EncoderInfo& encoder, const Regions& regions);

// Writes rows after the committed ones, and returns once they are on the disk.
void AppendRows(const std::filesystem::path& folder, const EncoderRecord& encoder,
                std::span<const float> vectors, std::string_view regions);

// These check that the committed rows are all there.
MappedFile MapVectors(const std::filesystem::path& folder, const EncoderRecord& encoder);
MappedFile MapRegions(const std::filesystem::path& folder, const EncoderRecord& encoder);

}  // namespace akin
