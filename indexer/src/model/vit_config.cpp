#include "model/vit_config.h"

#include <cmath>
#include <format>
#include <map>
#include <nlohmann/json.hpp>

#include "retrieval/base/error.h"

namespace akin {
namespace {

using nlohmann::json;

// By model_type, with the values that transformers gives to whatever config.json leaves out.
std::map<std::string, VitConfig> Families() {
  return {{"dinov2",
           {.names = {.task_prefix = "dinov2.",
                      .attention_norm = "norm1",
                      .attention_scale = "layer_scale1.lambda1",
                      .mlp_norm = "norm2",
                      .mlp_input = "mlp.fc1",
                      .mlp_output = "mlp.fc2",
                      .mlp_scale = "layer_scale2.lambda1"},
            .patch_size = 14,
            .norm_epsilon = 1e-6}},
          {"vit",
           {.names = {.task_prefix = "vit.",
                      .attention_norm = "layernorm_before",
                      .mlp_norm = "layernorm_after",
                      .mlp_input = "intermediate.dense",
                      .mlp_output = "output.dense"},
            .patch_size = 16,
            .norm_epsilon = 1e-12}}};
}

[[noreturn]] void Unsupported(const std::string& what) {
  throw Error(what + " is not supported; choose a DINOv2 or ViT model");
}

int Count(const json& config, const char* key, int otherwise, int most) {
  const auto count = config.value<std::int64_t>(key, otherwise);
  if (count < 1 || count > most) Unsupported(std::format("a {} of {}", key, count));
  return static_cast<int>(count);
}

VitConfig ReadConfig(const json& config) {
  // timm's checkpoints say "architecture".
  const std::string type = config.value("model_type", config.value("architecture", "unnamed"));
  const auto families = Families();
  if (!families.contains(type)) Unsupported("the architecture " + json(type).dump());
  if (config.value("use_swiglu_ffn", false)) Unsupported("the SwiGLU variant of " + type);
  if (const std::string name = config.value("hidden_act", "gelu"); name != "gelu") {
    Unsupported("the activation " + json(name).dump());
  }
  VitConfig vit = families.at(type);
  vit.width = Count(config, "hidden_size", 768, 8192);
  vit.depth = Count(config, "num_hidden_layers", 12, 256);
  vit.heads = Count(config, "num_attention_heads", 12, vit.width);
  vit.patch_size = Count(config, "patch_size", vit.patch_size, 64);
  vit.norm_epsilon = config.value("layer_norm_eps", vit.norm_epsilon);
  vit.qkv_bias = config.value("qkv_bias", true);
  if (vit.width % vit.heads != 0) Unsupported("a width that its heads do not divide");
  if (!(vit.norm_epsilon > 0)) Unsupported("a layer_norm_eps that is not positive");
  return vit;
}

// One number may stand for all three channels.
double Channel(const json& config, const char* key, int channel) {
  const json& value = config.at(key);
  return (value.is_array() ? value.at(channel) : value).get<double>();
}

PixelScaling ReadScaling(const json& config) {
  const double unit =
      config.value("do_rescale", true) ? config.value("rescale_factor", 1 / 255.0) : 1;
  const bool normalise = config.value("do_normalize", true);
  PixelScaling scaling;
  for (int channel = 0; channel < 3; ++channel) {
    const double mean = normalise ? Channel(config, "image_mean", channel) : 0;
    const double deviation = normalise ? Channel(config, "image_std", channel) : 1;
    scaling.scale[channel] = static_cast<float>(unit / deviation);
    scaling.offset[channel] = static_cast<float>(-mean / deviation);
    if (!std::isnormal(scaling.scale[channel])) Unsupported("an image_std or rescale_factor of 0");
  }
  return scaling;
}

auto Parse(std::string_view text, const char* file, auto read) {
  try {
    return read(json::parse(text));
  } catch (const json::exception& error) {
    const std::string_view message = error.what();  // After the library's "[code] ".
    throw Error(
        std::format("its {} cannot be read: {}", file, message.substr(message.find(' ') + 1)));
  }
}

}  // namespace

VitConfig ParseVitConfig(std::string_view json) { return Parse(json, "config.json", ReadConfig); }

PixelScaling ParsePixelScaling(std::string_view json) {
  return Parse(json, "preprocessor_config.json", ReadScaling);
}

}  // namespace akin
