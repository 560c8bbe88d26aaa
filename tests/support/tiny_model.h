#pragma once

#include <filesystem>

namespace akin {

constexpr int kTinyModelDimension = 48;

struct TinyModelOptions {
  unsigned seed = 0;       // Another seed gives other weights.
  bool plain_vit = false;  // A classifier's checkpoint in ViT's naming, rather than DINOv2's.
};

// Writes a model folder that LoadEncoder reads: a two-block transformer with random weights, which
// embeds an image in a millisecond or two. Images of like colours get like vectors.
void WriteTinyModel(const std::filesystem::path& folder, const TinyModelOptions& options = {});

}  // namespace akin
