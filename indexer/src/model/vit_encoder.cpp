#include "model/vit_encoder.h"

#include <ATen/Parallel.h>
#include <ATen/ops/baddbmm.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>
#include <omp.h>

#include <algorithm>
#include <format>
#include <stdexcept>

#include "model/grid.h"
#include "model/vit.h"
#include "model/ward.h"
#include "retrieval/base/error.h"

namespace akin {
namespace {

// Keeps LibTorch on the calling thread for a while: one image a core beats nested pools.
class OneThread {
 public:
  OneThread() : before_(at::get_num_threads()) { omp_set_num_threads(1); }
  ~OneThread() { omp_set_num_threads(before_); }
  OneThread(const OneThread&) = delete;
  OneThread& operator=(const OneThread&) = delete;

 private:
  int before_;
};

std::vector<float> Values(const at::Tensor& tensor) {
  const at::Tensor dense = tensor.contiguous();
  return {dense.data_ptr<float>(), dense.data_ptr<float>() + dense.numel()};
}

void CutIntoPatches(const Image& image, int patch_size, std::uint8_t* patches) {
  for (int top = 0; top < image.size.height; top += patch_size) {
    for (int left = 0; left < image.size.width; left += patch_size) {
      for (int y = top; y < top + patch_size; ++y) {
        patches =
            std::copy_n(&image.rgb[(y * image.size.width + left) * 3], patch_size * 3, patches);
      }
    }
  }
}

Regions Segment(const at::Tensor& tokens, const at::Tensor& mean, Size grid) {
  const at::Tensor centred = tokens.sub(mean);
  const at::Tensor unit = centred.div(centred.norm(2, 1, /*keepdim=*/true).clamp_min(1e-12));
  const at::Tensor distances = unit.mm(unit.t()).neg_().add_(1);
  const int count = grid.width * grid.height;
  Regions regions{grid, WardClusters({distances.data_ptr<float>(), distances.nbytes() / 4}, count,
                                     kSegmentsPerImage)};
  const at::Tensor members = at::zeros({kSegmentsPerImage, count});
  for (int patch = 0; patch < count; ++patch) {
    members.data_ptr<float>()[regions.segment_of_patch[patch] * count + patch] = 1;
  }
  regions.means = Values(members.mm(tokens).div_(members.sum(1, /*keepdim=*/true)));
  return regions;
}

class VitEncoder final : public Encoder {
 public:
  VitEncoder(const Checkpoint& checkpoint, std::unique_ptr<Arithmetic> arithmetic)
      : vit_(checkpoint, std::move(arithmetic)),
        patch_size_(checkpoint.config.patch_size),
        info_{.name = checkpoint.name,
              .weights_hash = checkpoint.weights_hash,
              .preprocessing = std::format("whole image, at most {} patches of {} pixels",
                                           kMostPatches, patch_size_),
              .dimension = checkpoint.config.width,
              .patches = kMostPatches} {}

  const EncoderInfo& info() const override { return info_; }

  Size InputSize(Size image) const override {
    const Size grid = PatchGrid(image);
    return {grid.width * patch_size_, grid.height * patch_size_};
  }

  int BatchSize() const override { return 1; }

  std::vector<Embedding> Embed(std::span<const Image> images, bool with_regions) const override {
    const OneThread one_thread;
    std::vector<Embedding> embeddings;
    for (const Image& image : images) {
      if (InputSize(image.size) != image.size ||
          std::ssize(image.rgb) != image.size.width * image.size.height * 3) {
        throw std::invalid_argument("an image to embed must have a size that InputSize gave");
      }
      const Size grid = PatchGrid(image.size);
      const at::Tensor patches =
          at::empty({1, grid.width * grid.height, patch_size_ * patch_size_ * 3}, at::kByte);
      CutIntoPatches(image, patch_size_, patches.data_ptr<std::uint8_t>());
      const at::Tensor tokens = vit_.Tokens(patches, {&grid, 1})[0];
      const at::Tensor mean = tokens.slice(0, 1).mean(0);
      embeddings.push_back({Values(tokens[0]), Values(mean),
                            with_regions ? Segment(tokens.slice(0, 1), mean, grid) : Regions{}});
    }
    return embeddings;
  }

 private:
  Vit vit_;
  int patch_size_;
  EncoderInfo info_;
};

}  // namespace

std::unique_ptr<Encoder> MakeVitEncoder(const Checkpoint& checkpoint, Precision precision,
                                        Device device) {
  if (device == Device::kCuda) {
    throw Error("this build of Akin cannot use a GPU; choose the device cpu");
  }
  const OneThread one_thread;
  return std::make_unique<VitEncoder>(checkpoint, precision == Precision::kFast
                                                      ? Int8Arithmetic()
                                                      : TorchArithmetic(at::kCPU, at::kFloat));
}

}  // namespace akin
