// Makes a large library cheaply, for benchmarks: another's vectors, with a little noise, and its
// thumbnails, over and over. It has no regions, and its files do not exist.

#include <iostream>
#include <random>

#include "retrieval/search/collection.h"

namespace akin {
namespace {

constexpr std::size_t kBatch = 2000;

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
  std::vector<FileUpdate> batch;
  for (std::size_t i = 0; i < count; ++i) {
    const Specimen& model = specimens[i % specimens.size()];
    NewSpecimen copy{.page_size = model.page_size, .thumbnail = source.Thumbnail(model.id)};
    for (const float value : collection.Stored(model.id)) {
      copy.embedding.whole.push_back(value * noise(random));
    }
    const std::string folder = model.file.parent_path().filename().string();
    batch.push_back({.location = {root.id, folder + '/' + std::to_string(i) + ".jpg"},
                     .stamp = {.hash = std::to_string(i)},
                     .specimens = {std::move(copy)},
                     .fields = {{"folder", folder}}});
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
