#pragma once

#include <string>
#include <vector>

#include "model/arithmetic.h"
#include "model/checkpoint.h"

namespace akin {

struct BlockWeights {
  LayerWeights qkv;
  LayerWeights attention_output;
  LayerWeights mlp_input;
  LayerWeights mlp_output;
};

// Reads a checkpoint's tensors by their role, as float32 copies. Throws Error for one that is
// absent or has another shape than the configuration implies.
class VitWeights {
 public:
  explicit VitWeights(const Checkpoint& checkpoint);

  LayerWeights PatchProjection() const;  // Its inputs are a patch's pixels, row by row.
  at::Tensor ClassToken() const;         // [1, 1, width], with its position added.
  at::Tensor Positions() const;          // [1, width, side, side].
  BlockWeights Block(int index) const;   // With LayerScale folded into the outputs.
  NormWeights FinalNorm() const;

 private:
  static constexpr std::int64_t kAny = -1;

  at::Tensor Read(const std::string& name, const std::vector<std::int64_t>& shape) const;
  NormWeights ReadNorm(const std::string& name) const;
  LayerWeights ReadLayer(const std::string& name, std::int64_t outputs, std::int64_t inputs) const;

  const StoredTensors& tensors_;
  const VitConfig& config_;
  std::string prefix_;
};

}  // namespace akin
