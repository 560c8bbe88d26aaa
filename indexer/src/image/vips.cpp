#include "image/vips.h"

#include <algorithm>
#include <memory>
#include <mutex>

#include "retrieval/base/error.h"

namespace akin {

void StartVips() {
  static std::once_flag started;
  std::call_once(started, [] {
    // These are about tags and metadata, such as an electron microscope's resolution being out of
    // range. What spoils a picture comes as an error.
    const GLogFunc ignore = [](const char*, GLogLevelFlags, const char*, void*) {};
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, ignore, nullptr);
    g_log_set_handler("GLib-GObject", G_LOG_LEVEL_CRITICAL, ignore, nullptr);
    if (VIPS_INIT("akin") != 0) throw Error(std::string("libvips: ") + vips_error_buffer());
    vips_concurrency_set(1);  // Callers bring a thread for each core.
    vips_cache_set_max(0);    // A cached load would outlive a change to its file.
  });
}

void ForEachRow(const vips::VImage& image, const std::function<void(const void* row)>& visit) {
  constexpr int kStripRows = 16;
  const std::unique_ptr<VipsRegion, decltype(&g_object_unref)> region(
      vips_region_new(image.get_image()), g_object_unref);
  if (!region) throw vips::VError();
  for (int top = 0; top < image.height(); top += kStripRows) {
    const VipsRect strip{0, top, image.width(), std::min(kStripRows, image.height() - top)};
    if (vips_region_prepare(region.get(), &strip) != 0) throw vips::VError();
    for (int y = top; y < top + strip.height; ++y) visit(VIPS_REGION_ADDR(region.get(), 0, y));
  }
}

std::string TakeComplaint(const vips::VError& error) {
  std::string line = error.what();
  vips_error_clear();
  line = line.substr(0, line.find('\n'));
  line = line.substr(0, line.find(" `"));  // ImageMagick goes on to name its source file.
  const std::size_t colon = line.rfind(": ");
  return colon == std::string::npos ? line : line.substr(colon + 2);
}

}  // namespace akin
