#pragma once

#include <tiffio.h>

#include <cstdint>
#include <memory>

#include "image/input.h"

namespace akin {

// An open TIFF, for what libvips does not tell or cannot read.
class TiffFile {
 public:
  explicit TiffFile(const ImageInput& input);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* get() const { return tiff_.get(); }

  // A tag of the current directory, its default, or 0. `Value` must be the tag's own type.
  template <typename Value>
  Value Tag(std::uint32_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  // Throws FileError with libtiff's first error.
  [[noreturn]] void Fail() const;

 private:
  ImageInput input_;
  std::string complaint_;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace akin
