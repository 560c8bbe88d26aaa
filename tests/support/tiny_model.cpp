#include "support/tiny_model.h"

#include <cmath>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "retrieval/base/files.h"

namespace akin {
namespace {

using nlohmann::json;
using Shape = std::vector<int>;

constexpr int kWidth = kTinyModelDimension;
constexpr int kDepth = 2;
constexpr int kPatchSize = 8;
constexpr int kTrainedSide = 5;

std::map<std::string, Shape> Shapes(bool plain_vit) {
  std::map<std::string, Shape> shapes = {
      {"embeddings.cls_token", {1, 1, kWidth}},
      {"embeddings.position_embeddings", {1, 1 + kTrainedSide * kTrainedSide, kWidth}}};
  const auto layer = [&](const std::string& name, const Shape& shape) {
    shapes[name + ".weight"] = shape;
    shapes[name + ".bias"] = {shape[0]};
  };
  layer("embeddings.patch_embeddings.projection", {kWidth, 3, kPatchSize, kPatchSize});
  layer("layernorm", {kWidth});
  for (int index = 0; index < kDepth; ++index) {
    const std::string block = "encoder.layer." + std::to_string(index) + ".";
    for (const char* name :
         {"attention.query", "attention.key", "attention.value", "output.dense"}) {
      layer(block + "attention." + name, {kWidth, kWidth});
    }
    layer(block + (plain_vit ? "layernorm_before" : "norm1"), {kWidth});
    layer(block + (plain_vit ? "layernorm_after" : "norm2"), {kWidth});
    layer(block + (plain_vit ? "intermediate.dense" : "mlp.fc1"), {2 * kWidth, kWidth});
    layer(block + (plain_vit ? "output.dense" : "mlp.fc2"), {kWidth, 2 * kWidth});
    if (plain_vit) continue;
    shapes[block + "layer_scale1.lambda1"] = shapes[block + "layer_scale2.lambda1"] = {kWidth};
  }
  return shapes;
}

// indexer/model/make_expected.py draws the same values.
std::vector<float> Values(const std::string& name, const Shape& shape, unsigned seed) {
  for (const char letter : name) seed = seed * 31 + letter;
  std::mt19937 random(seed);
  std::vector<float> values(std::reduce(shape.begin(), shape.end(), 1, std::multiplies()));
  const bool matrix = shape.size() > 1 && name.ends_with("weight");
  const bool gain = shape.size() == 1 && !name.ends_with("bias");
  const double spread = matrix ? std::sqrt(3.0 * shape[0] / std::ssize(values)) : 0.2;
  for (float& value : values) value = (gain ? 1 : 0) + spread * (random() / 0x1p31 - 1);
  return values;
}

template <typename T>
std::string_view Bytes(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace

void WriteTinyModel(const std::filesystem::path& folder, const TinyModelOptions& options) {
  json header;
  std::string data;
  for (const auto& [name, shape] : Shapes(options.plain_vit)) {
    const std::size_t begin = data.size();
    data += Bytes(Values(name, shape, options.seed));
    header[options.plain_vit ? "vit." + name : name] = {
        {"dtype", "F32"}, {"shape", shape}, {"data_offsets", {begin, data.size()}}};
  }
  const std::string list = header.dump();
  const json config = {{"model_type", options.plain_vit ? "vit" : "dinov2"},
                       {"hidden_size", kWidth},
                       {"num_hidden_layers", kDepth},
                       {"num_attention_heads", 2},
                       {"patch_size", kPatchSize}};
  std::filesystem::create_directories(folder);
  WriteFile(folder / "model.safetensors",
            std::string(Bytes<std::uint64_t>({list.size()})) + list + data);
  WriteFile(folder / "config.json", config.dump());
  WriteFile(folder / "preprocessor_config.json",
            R"({"image_mean": [0.5, 0.4, 0.3], "image_std": [0.2, 0.25, 0.3]})");
}

}  // namespace akin
