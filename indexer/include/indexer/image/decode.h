#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "indexer/image/image.h"

namespace akin {

struct DecodeOptions {
  int page = 0;              // From 0, among the pictures that PageCount counts.
  std::optional<Rect> crop;  // Clipped to the image; wholly outside it is an error.
  Margin margin;             // Left out where there is no crop.
  // Given the size of the part to read, chooses the size of the result, of any shape. Large files
  // then shrink as they load. Unset: full size.
  std::function<Size(Size)> resize;
};

struct Decoded {
  Image image;
  Size full_size;  // Of the upright page.
  Rect shown;      // The part of the page that `image` covers.
};

// Reads a file as a person sees it; the content decides the format. Safe on any thread. Throws
// FileError with the cause.
Decoded Decode(const std::filesystem::path& file, const DecodeOptions& options = {});

// The same for a picture in memory, such as a thumbnail.
Decoded DecodeBytes(std::string_view bytes, const DecodeOptions& options = {});

// The number of different pictures in a file. A pyramid's levels and an animation are one.
int PageCount(const std::filesystem::path& file);

// `size` shrunk, never enlarged, until its longer side is at most `longest`.
Size FitWithin(Size size, int longest);

Image Resize(const Image& image, Size size);

std::string EncodeJpeg(const Image& image, int quality);
std::string EncodePng(const Image& image);

}  // namespace akin
