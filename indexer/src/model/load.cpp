#include <filesystem>
#include <format>

#include "indexer/model/encoder.h"
#include "model/hub.h"
#include "model/vit_encoder.h"
#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/hash.h"

namespace akin {

namespace fs = std::filesystem;

std::unique_ptr<Encoder> LoadEncoder(const EncoderOptions& options) {
  const Device device = UsableDevice(options.device);
  std::error_code no_folder;
  const bool local = fs::is_directory(options.model, no_folder);
  Checkpoint checkpoint{.name = local ? fs::canonical(options.model).string() : options.model};
  const auto open = [&](const std::string& file) {
    return MappedFile(local ? fs::path(checkpoint.name) / file
                            : FetchModelFile(HubSettingsFromEnvironment(), options, file));
  };
  const auto naming_the_model = [&](auto step, const auto&... arguments) {
    try {
      return step(arguments...);
    } catch (const Error& error) {
      throw Error(std::format("model {}: {}", checkpoint.name, error.what()));
    }
  };

  // The small files come first, so that an unsupported model costs no long download.
  checkpoint.config = naming_the_model(ParseVitConfig, open("config.json").text());
  checkpoint.pixels = naming_the_model(ParsePixelScaling, open("preprocessor_config.json").text());
  const MappedFile weights = open("model.safetensors");
  checkpoint.tensors = naming_the_model(ParseSafetensors, weights.text());
  checkpoint.weights_hash = ContentHash(weights.text());
  const bool int8 = device == Device::kCpu && options.precision == Precision::kFast;
  return naming_the_model(MakeVitEncoder, checkpoint,
                          int8 ? Int8Arithmetic() : TorchArithmetic(device, options.precision));
}

}  // namespace akin
