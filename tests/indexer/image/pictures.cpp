#include "indexer/image/pictures.h"

#include <cmath>
#include <limits>

#include "retrieval/base/error.h"
#include "retrieval/base/files.h"

namespace akin {

Image Scene(Size size) {
  Image image{size, {}};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const double u = x / (size.width - 1.0);
      const double v = y / (size.height - 1.0);
      for (const double value : {u, v, 0.5 + 0.4 * std::sin(7 * u + 4 * v)}) {
        image.rgb.push_back(static_cast<std::uint8_t>(std::lround(255 * value)));
      }
    }
  }
  return image;
}

Image Grey(const Image& image) {
  Image grey = image;
  for (std::size_t i = 0; i < grey.rgb.size(); ++i) grey.rgb[i] = image.rgb[i - i % 3];
  return grey;
}

Image Crop(const Image& image, const Rect& rect) {
  return FromVips(ToVips(image).crop(rect.x, rect.y, rect.width, rect.height));
}

double Difference(const Image& a, const Image& b) {
  if (a.size != b.size) return std::numeric_limits<double>::infinity();
  double sum = 0;
  for (std::size_t i = 0; i < a.rgb.size(); ++i) sum += std::abs(a.rgb[i] - b.rgb.at(i));
  return sum / a.rgb.size();
}

vips::VImage ToVips(const Image& image) {
  VIPS_INIT("akin");
  return vips::VImage(vips_image_new_from_memory_copy(image.rgb.data(), image.rgb.size(),
                                                      image.size.width, image.size.height, 3,
                                                      VIPS_FORMAT_UCHAR))
      .copy(vips::VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB));
}

Image FromVips(const vips::VImage& srgb) {
  const vips::VImage held = srgb.copy_memory();
  const auto* pixels = static_cast<const std::uint8_t*>(held.data());
  return {{held.width(), held.height()}, {pixels, pixels + 3 * held.width() * held.height()}};
}

std::string CauseOfRefusal(const std::filesystem::path& file, const DecodeOptions& options) {
  try {
    Decode(file, options);
    return "";
  } catch (const FileError& error) {
    return error.cause();
  }
}

std::filesystem::path PictureTest::Save(const vips::VImage& image, const std::string& name) const {
  image.write_to_file((folder / name).string().c_str());
  return folder / name.substr(0, name.find('['));
}

std::filesystem::path PictureTest::Write(const std::string& name, std::string_view bytes) const {
  WriteFile(folder / name, bytes);
  return folder / name;
}

}  // namespace akin
