// Makes a large library cheaply, for benchmarks: another's vectors, with a little noise, and its
// thumbnails, over and over. It has no regions, and its files do not exist. A few thousand
// images have their folder as a `label`, and one in ten of those has any image's folder instead.

#include <algorithm>
#include <iostream>
#include <random>

#include "retrieval/search/collection.h"

namespace akin {
namespace {

constexpr std::size_t kBatch = 2000;
constexpr double kLabelled = 3000;

std::string FolderOf(const Specimen& specimen) {
  return specimen.file.parent_path().filename().string();
}

void Enlarge(const Library& source, Library& target, std::size_t count) {
  const Collection collection(source);
  const std::vector<Specimen> specimens = source.Describe(collection.specimens());
  LibraryWriter writer(target);
  EncoderInfo encoder = collection.encoder();
  encoder.patches = 0;
  writer.UseEncoder(encoder);
  const Root root = writer.AddRoot(target.folder() / "images");
  std::mt19937 random(count);
  std::normal_distribution<float> noise(1, 0.15F);
  std::bernoulli_distribution labelled(std::min(0.5, kLabelled / count));
  std::bernoulli_distribution careless(0.1);
  const std::size_t stride = std::max<std::size_t>(1, specimens.size() / count);
  std::vector<FileUpdate> batch;
  for (std::size_t i = 0; i < count; ++i) {
    const Specimen& model = specimens[i * stride % specimens.size()];
    NewSpecimen copy{.page_size = model.page_size, .thumbnail = source.Thumbnail(model.id)};
    for (const float value : collection.Stored(model.id)) {
      copy.embedding.whole.push_back(value * noise(random));
    }
    const std::string folder = FolderOf(model);
    batch.push_back({.location = {root.id, folder + '/' + std::to_string(i) + ".jpg"},
                     .stamp = {.hash = std::to_string(i)},
                     .specimens = {std::move(copy)},
                     .fields = {{"folder", folder}}});
    if (labelled(random)) {
      const Specimen& named = careless(random) ? specimens[random() % specimens.size()] : model;
      batch.back().fields.emplace_back("label", FolderOf(named));
    }
    if (batch.size() == kBatch || i + 1 == count) writer.Store(std::exchange(batch, {}));
  }
  Collection::Prepare(writer);
}

}  // namespace
}  // namespace akin

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument("usage: enlarge_library SOURCE TARGET COUNT");
  akin::Library target(argv[2], akin::OpenMode::kCreate);
  akin::Enlarge(akin::Library(argv[1]), target, std::stoul(argv[3]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
