#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "indexer/image/image.h"

namespace akin {

// Limits that keep a small file from taking all the memory or hours. Past them it is refused.
inline constexpr double kMaxPixelsRead = 1e9;    // Streamed, from the level that is used.
inline constexpr double kMaxPixelsHeld = 256e6;  // In a result, or in a format decoded at once.
inline constexpr int kMaxSide = 500'000;
inline constexpr int kMaxPages = 10'000;

struct DecodeOptions {
  int page = 0;              // From 0, among the pictures that PageCount counts.
  std::optional<Rect> crop;  // Clipped to the image; wholly outside it is an error.
  Margin margin;             // Left out where there is no crop.
  // Given the size of the part to read, chooses the size of the result, of any shape. Large files
  // then shrink as they load. Unset: full size.
  std::function<Size(Size)> resize;
  // Above 0, the same pass also makes a thumbnail of the whole page, within this many pixels.
  int thumbnail_side = 0;
};

struct Decoded {
  Image image;
  Size full_size;  // Of the upright page.
  Rect shown;      // The part of the page that `image` covers, in whole pixels.
  Image thumbnail;
  int page_count = 1;  // As PageCount gives it.
};

// Reads a file as a person sees it; the content decides the format. Safe on any thread. Throws
// FileError with the cause.
Decoded Decode(const std::filesystem::path& file, const DecodeOptions& options = {});

// The same for a picture in memory, such as a thumbnail, in any format but TIFF.
Decoded DecodeBytes(std::string_view bytes, const DecodeOptions& options = {});

// The number of different pictures in a file. A pyramid's levels and an animation are one.
int PageCount(const std::filesystem::path& file);

// Whether a file claims to be an image, by its extension or by its first bytes. Such a file is
// worth a word when it cannot be read.
bool IsNamedLikeImage(const std::filesystem::path& file);
bool BeginsLikeImage(const std::filesystem::path& file);

// `size` shrunk, never enlarged, until its longer side is at most `longest`.
Size FitWithin(Size size, int longest);

// Bicubic, with antialiasing.
Image Resize(const Image& image, Size size);

std::string EncodeJpeg(const Image& image, int quality);
std::string EncodePng(const Image& image);

}  // namespace akin
