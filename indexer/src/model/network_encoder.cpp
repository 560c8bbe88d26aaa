#include "model/network_encoder.h"

#include <ATen/Parallel.h>
#include <ATen/ops/addcmul.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/tensor.h>
#include <omp.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "model/device_queue.h"
#include "model/network.h"
#include "model/ward.h"

namespace akin {
namespace {

// Enough to fill a GPU when every worker thread brings as many.
constexpr int kGpuBatch = 32;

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

// Half the squared distances between the directions of an image's tokens from their own mean.
at::Tensor Distances(const at::Tensor& tokens) {
  const at::Tensor centred = tokens.sub(tokens.mean(1, /*keepdim=*/true));
  const at::Tensor unit = centred.div(centred.norm(2, 2, /*keepdim=*/true).clamp_min(1e-12));
  return unit.bmm(unit.mT()).neg_().add_(1);
}

at::Tensor SegmentMeans(const at::Tensor& tokens, const at::Tensor& segment_of_patch) {
  const at::Tensor segments = at::arange(kSegmentsPerImage, segment_of_patch.options());
  const at::Tensor members = segment_of_patch.unsqueeze(1).eq(segments.unsqueeze(1)).to(at::kFloat);
  return members.bmm(tokens).div_(members.sum(2, /*keepdim=*/true));
}

class NetworkEncoder final : public Encoder {
 public:
  NetworkEncoder(const Checkpoint& checkpoint, const std::shared_ptr<const Arithmetic>& arithmetic,
                 PhraseEmbedder text)
      : network_(MakeNetwork(checkpoint, arithmetic)),
        text_(std::move(text)),
        device_(arithmetic->options().device()),
        queue_(device_),
        patch_size_(network_->tiling().patch_size),
        sample_scale_(ForEachSample(checkpoint.pixels.scale)),
        sample_offset_(ForEachSample(checkpoint.pixels.offset)),
        info_(Describe(checkpoint, *network_)) {}

  const EncoderInfo& info() const override { return info_; }

  Size InputSize(Size image) const override { return network_->tiling().InputSize(image); }

  int BatchSize() const override { return device_.is_cpu() ? 1 : kGpuBatch; }

  bool ReadsText() const override { return text_ != nullptr; }

  std::vector<std::vector<float>> EmbedText(std::span<const std::string> phrases) const override {
    if (!ReadsText()) return Encoder::EmbedText(phrases);
    std::vector<std::vector<float>> vectors;
    for (const std::string& phrase : phrases) vectors.push_back(text_(phrase));
    return vectors;
  }

  std::vector<Embedding> Embed(std::span<const Image> images, bool with_regions) const override {
    const OneThread one_thread;
    std::vector<Embedding> embeddings(images.size());
    std::map<std::pair<int, int>, Batch> batches;
    for (std::size_t i = 0; i < images.size(); ++i) {
      const Image& image = images[i];
      if (InputSize(image.size) != image.size ||
          std::ssize(image.rgb) != image.size.width * image.size.height * 3) {
        throw std::invalid_argument("an image to embed must have a size that InputSize gave");
      }
      const Size grid = network_->tiling().Grid(image.size);
      Batch& batch = batches[{grid.width * grid.height, network_->MixesShapes() ? 0 : grid.width}];
      batch.images.push_back(&image);
      batch.grids.push_back(grid);
      batch.embeddings.push_back(&embeddings[i]);
      if (std::ssize(batch.images) == BatchSize())
        EmbedBatch(std::exchange(batch, {}), with_regions);
    }
    for (const auto& [kind, batch] : batches) {
      if (!batch.images.empty()) EmbedBatch(batch, with_regions);
    }
    return embeddings;
  }

 private:
  // Images that the network can take together.
  struct Batch {
    std::vector<const Image*> images;
    std::vector<Size> grids;
    std::vector<Embedding*> embeddings;
  };

  at::Tensor ForEachSample(at::ArrayRef<float> channels) const {
    return at::tensor(channels).repeat(patch_size_ * patch_size_).to(device_);
  }

  void EmbedBatch(const Batch& batch, bool with_regions) const {
    const std::int64_t count = std::ssize(batch.images);
    const int patches = batch.grids[0].width * batch.grids[0].height;
    const at::Tensor samples =
        queue_.HostTensor({count, patches, patch_size_ * patch_size_ * 3}, at::kByte);
    for (int i = 0; i < count; ++i) {
      CutIntoPatches(*batch.images[i], patch_size_, samples[i].data_ptr<std::uint8_t>());
    }
    at::Tensor tokens;  // The patches'. They stay on the device.
    const std::vector<at::Tensor> results = queue_.Run(samples, [&](const at::Tensor& input) {
      const Features features =
          network_->Run(at::addcmul(sample_offset_, input, sample_scale_), batch.grids,
                        with_regions ? Extra::kPatches : Extra::kNothing);
      tokens = features.patches;
      std::vector<at::Tensor> wanted = {features.whole};
      if (with_regions) wanted.push_back(Distances(tokens));
      return wanted;
    });
    for (int i = 0; i < count; ++i) batch.embeddings[i]->whole = Values(results[0][i]);
    if (with_regions) AddRegions(batch, tokens, results[1]);
  }

  void AddRegions(const Batch& batch, const at::Tensor& tokens, const at::Tensor& distances) const {
    const int patches = static_cast<int>(tokens.size(1));
    const at::Tensor segments = queue_.HostTensor({tokens.size(0), patches}, at::kByte);
    for (int i = 0; i < tokens.size(0); ++i) {
      Regions& regions = batch.embeddings[i]->regions;
      regions = {batch.grids[i], WardClusters(Floats(distances[i]), patches, kSegmentsPerImage)};
      std::ranges::copy(regions.segment_of_patch, segments[i].data_ptr<std::uint8_t>());
    }
    const at::Tensor means = queue_.Run(segments, [&](const at::Tensor& input) {
      return std::vector{SegmentMeans(tokens, input)};
    })[0];
    for (int i = 0; i < tokens.size(0); ++i) batch.embeddings[i]->regions.means = Values(means[i]);
  }

  std::unique_ptr<Network> network_;
  PhraseEmbedder text_;
  at::Device device_;
  DeviceQueue queue_;
  int patch_size_;
  at::Tensor sample_scale_;
  at::Tensor sample_offset_;
  EncoderInfo info_;
};

}  // namespace

std::unique_ptr<Encoder> MakeNetworkEncoder(const Checkpoint& checkpoint,
                                            const std::shared_ptr<const Arithmetic>& arithmetic,
                                            PhraseEmbedder text) {
  const OneThread one_thread;
  try {
    return std::make_unique<NetworkEncoder>(checkpoint, arithmetic, std::move(text));
  } catch (const c10::OutOfMemoryError& error) {
    if (arithmetic->options().device().is_cpu()) throw;
    ThrowGpuFailure(error);
  }
}

}  // namespace akin
