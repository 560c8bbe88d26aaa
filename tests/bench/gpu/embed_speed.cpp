// Times the encoder on a folder of JPEGs, with the indexer's threads and batches, and prints one
// JSON line. It decodes at a smaller size than the indexer does, and makes no thumbnails.

#include <ATen/Parallel.h>
#include <ATen/ops/_upsample_bicubic2d_aa.h>
#include <ATen/ops/cosine_similarity.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/tensor.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>

// It needs FILE from above.
#include <jpeglib.h>

#include "model/network_encoder.h"
#include "retrieval/base/error.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

std::string Read(const fs::path& file) {
  std::ostringstream contents;
  if (!(contents << std::ifstream(file, std::ios::binary).rdbuf()))
    throw FileError(file, "cannot be read");
  return std::move(contents).str();
}

// libjpeg ends the program if the file is bad.
Image DecodeJpeg(const fs::path& file, const Encoder& encoder) {
  const std::string bytes = Read(file);
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_read_header(&jpeg, TRUE);
  const Size full{static_cast<int>(jpeg.image_width), static_cast<int>(jpeg.image_height)};
  const Size size = encoder.InputSize(full);
  const unsigned room = std::min(full.width / size.width, full.height / size.height);
  jpeg.scale_num = 1;
  jpeg.scale_denom = std::bit_floor(std::clamp(room, 1U, 8U));
  jpeg.out_color_space = JCS_RGB;
  jpeg_start_decompress(&jpeg);
  at::Tensor pixels = at::empty({1, jpeg.output_height, jpeg.output_width, 3}, at::kByte);
  while (jpeg.output_scanline < jpeg.output_height) {
    JSAMPROW row = pixels.data_ptr<std::uint8_t>() + jpeg.output_scanline * pixels.stride(1);
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  jpeg_destroy_decompress(&jpeg);
  pixels =
      at::_upsample_bicubic2d_aa(pixels.permute({0, 3, 1, 2}), {size.height, size.width}, false);
  pixels = pixels.permute({0, 2, 3, 1}).contiguous();
  return {size,
          {pixels.data_ptr<std::uint8_t>(), pixels.data_ptr<std::uint8_t>() + pixels.numel()}};
}

struct Pass {
  std::vector<std::vector<float>> vectors;
  double rate = 0;  // Images a second.
};

Pass EmbedAll(const Encoder& encoder, std::size_t count, int threads, bool with_regions,
              const std::function<Image(std::size_t)>& image) {
  Pass pass{std::vector<std::vector<float>>(count)};
  std::atomic<std::size_t> next = 0;
  const std::size_t batch = encoder.BatchSize();
  const auto work = [&] {
    for (std::size_t at = next.fetch_add(batch); at < count; at = next.fetch_add(batch)) {
      std::vector<Image> images;
      for (std::size_t i = at; i < std::min(at + batch, count); ++i) images.push_back(image(i));
      for (Embedding& embedding : encoder.Embed(images, with_regions)) {
        pass.vectors[at++] = std::move(embedding.whole);
      }
    }
  };
  const auto start = std::chrono::steady_clock::now();
  std::vector<std::future<void>> workers(threads);
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  pass.rate =
      count / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return pass;
}

nlohmann::json Measure(const fs::path& model, const fs::path& folder, int cores) {
  const std::string weights = Read(model / "model.safetensors");
  const ModelConfig config = ParseModelConfig(Read(model / "config.json"));
  const Checkpoint checkpoint{
      .config = config,
      .pixels = config.pixels ? *config.pixels
                              : ParsePixelScaling(Read(model / "preprocessor_config.json")),
      .tensors = ParseSafetensors(weights)};
  const auto fast = MakeNetworkEncoder(
      checkpoint, TorchArithmetic(UsableDevice(Device::kCuda), Precision::kFast));
  const auto exact =
      MakeNetworkEncoder(checkpoint, TorchArithmetic(Device::kCpu, Precision::kExact));
  std::vector<fs::path> files(fs::directory_iterator(folder), {});
  std::ranges::sort(files);
  const auto decode = [&](std::size_t i) { return DecodeJpeg(files[i], *fast); };
  const int threads = cores + cores / 2 + 1;

  const Pass cold = EmbedAll(*fast, files.size(), threads, true, decode);
  const Pass reference =
      EmbedAll(*exact, std::min<std::size_t>(files.size(), 200), cores, false, decode);
  std::vector<double> cosines;
  for (const std::vector<float>& vector : reference.vectors) {
    const at::Tensor other = at::tensor(cold.vectors[cosines.size()]);
    cosines.push_back(at::cosine_similarity(at::tensor(vector), other, 0).item<double>());
  }
  const auto ready = [image = decode(0)](std::size_t /*file*/) { return image; };
  return {{"cold", cold.rate},
          {"warm", EmbedAll(*fast, files.size(), threads, true, decode).rate},
          {"no_regions", EmbedAll(*fast, files.size(), threads, false, decode).rate},
          {"no_decoding", EmbedAll(*fast, files.size(), threads, true, ready).rate},
          {"mean_cosine", std::reduce(cosines.begin(), cosines.end()) / cosines.size()},
          {"least_cosine", std::ranges::min(cosines)}};
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) try {
  if (count != 4) throw akin::UsageError("usage: embed_speed MODEL_FOLDER JPEG_FOLDER CORES");
  at::set_num_threads(1);
  std::cout << akin::Measure(arguments[1], arguments[2], std::stoi(arguments[3])) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
