#include "image/jpeg_rare.h"

#include <turbojpeg.h>

#include <memory>

#include "indexer/image/decode.h"

namespace akin {

bool IsRareJpeg(const ImageInput& input) {
  constexpr int kMostSegments = 1000;
  std::uint64_t at = 2;
  for (int i = 0; i < kMostSegments; ++i) {
    const std::string head = input.Read(at, 5);  // A marker, a length and a frame's precision.
    const auto byte = [&head](int index) { return static_cast<unsigned char>(head[index]); };
    if (head.size() < 5 || byte(0) != 0xFF || byte(1) == 0xDA) break;
    if (byte(1) >= 0xC0 && byte(1) <= 0xC3) return byte(1) == 0xC3 || byte(4) != 8;
    at += 2 + 256 * byte(2) + byte(3);
  }
  return false;
}

vips::VImage ReadRareJpeg(const ImageInput& input) {
  const std::string file = input.Read(0, input.size());
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  const std::unique_ptr<void, decltype(&tj3Destroy)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  void* codec = owner.get();
  if (tj3DecompressHeader(codec, bytes, file.size()) != 0)
    input.FailAsDamaged(tj3GetErrorStr(codec));
  const int width = tj3Get(codec, TJPARAM_JPEGWIDTH);
  const int height = tj3Get(codec, TJPARAM_JPEGHEIGHT);
  const int bits = tj3Get(codec, TJPARAM_PRECISION);
  const bool grey = tj3Get(codec, TJPARAM_COLORSPACE) == TJCS_GRAY;
  input.CheckPixels(Bounds({width, height}), kMaxPixelsHeld);

  vips::VImage image = vips::VImage::new_memory();
  vips_image_init_fields(image.get_image(), width, height, grey ? 1 : 3,
                         bits > 8 ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR, VIPS_CODING_NONE,
                         VIPS_INTERPRETATION_MULTIBAND, 1, 1);
  if (vips_image_write_prepare(image.get_image()) != 0) throw vips::VError();
  void* to = image.get_image()->data;
  const auto decode = [&]<typename Sample>(int (*into)(void*, const unsigned char*, std::size_t,
                                                       Sample*, int, int)) {
    return into(codec, bytes, file.size(), static_cast<Sample*>(to), /*pitch=*/0,
                grey ? TJPF_GRAY : TJPF_RGB);
  };
  if ((bits <= 8    ? decode(tj3Decompress8)
       : bits <= 12 ? decode(tj3Decompress12)
                    : decode(tj3Decompress16)) != 0) {
    input.FailAsDamaged(tj3GetErrorStr(codec));
  }
  return image;
}

}  // namespace akin
