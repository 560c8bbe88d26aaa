#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <vips/vips8>

#include "indexer/image/decode.h"
#include "support/folders.h"

namespace akin {

// Smooth, different in each corner and each band, and spanning 0 to 255.
Image Scene(Size size = {96, 64});

Image Grey(const Image& image);
Image Crop(const Image& image, const Rect& rect);

// Mean absolute difference, 0 to 255; infinite between different sizes.
double Difference(const Image& a, const Image& b);

vips::VImage ToVips(const Image& image);
Image FromVips(const vips::VImage& srgb);

// Why a file is refused; empty if it is read.
std::string CauseOfRefusal(const std::filesystem::path& file, const DecodeOptions& options = {});

class PictureTest : public testing::Test {
 protected:
  // `name` chooses the format, and may end in libvips's [options].
  std::filesystem::path Save(const vips::VImage& image, const std::string& name) const;
  std::filesystem::path Write(const std::string& name, std::string_view bytes) const;

  TempFolder folder;
  Image scene = Scene();
};

}  // namespace akin
