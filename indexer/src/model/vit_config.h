#pragma once

#include <array>
#include <string>
#include <string_view>

namespace akin {

// Where one family of checkpoints keeps its weights. A layer's name lacks ".weight" and ".bias".
struct VitNames {
  std::string task_prefix;  // Comes before every name where the checkpoint has a head as well.
  std::string patch_projection = "embeddings.patch_embeddings.projection";
  std::string class_token = "embeddings.cls_token";
  std::string positions = "embeddings.position_embeddings";
  std::string final_norm = "layernorm";
  std::string blocks = "encoder.layer";

  // Within a block. The scales are empty in a family that has no LayerScale.
  std::string attention_norm;
  std::array<std::string, 3> query_key_value = {
      "attention.attention.query", "attention.attention.key", "attention.attention.value"};
  std::string attention_output = "attention.output.dense";
  std::string attention_scale;
  std::string mlp_norm;
  std::string mlp_input;
  std::string mlp_output;
  std::string mlp_scale;
};

struct VitConfig {
  VitNames names;
  int width = 0;
  int depth = 0;
  int heads = 0;
  int patch_size = 0;
  double norm_epsilon = 0;
  bool qkv_bias = true;
};

// The model's input is sample * scale + offset, channel by channel, for samples from 0 to 255.
struct PixelScaling {
  std::array<float, 3> scale{};
  std::array<float, 3> offset{};
};

// From config.json. Throws Error with the cause, and names an architecture that is not supported.
VitConfig ParseVitConfig(std::string_view json);

// From preprocessor_config.json. Its sizes and crops do not apply: Akin shows the whole image.
PixelScaling ParsePixelScaling(std::string_view json);

}  // namespace akin
