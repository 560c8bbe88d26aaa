// Fills a folder with files that a library takes for indexed images, for benchmarks of scanning.
// They are sparse, and of the sizes of small photographs. Their sizes and times are recorded truly;
// their hashes and vectors are made up.

#include <chrono>
#include <format>
#include <fstream>
#include <iostream>
#include <random>
#include <utility>

#include "support/vectors.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kInFolder = 100;
constexpr std::size_t kInCommit = 10'000;

FileStamp Plant(const fs::path& file, std::int64_t size, std::size_t number) {
  std::ofstream(file).close();
  fs::resize_file(file, size);
  const auto modified = std::chrono::file_clock::to_sys(fs::last_write_time(file));
  return {size, std::chrono::nanoseconds(modified.time_since_epoch()).count(),
          std::format("{:032x}", number)};
}

// With `many_roots`, each sub-folder is a root, as after `akin index FOLDER/*`.
void PlantAll(Library& library, const fs::path& folder, std::size_t count, bool many_roots) {
  LibraryWriter writer(library);
  const std::size_t dimension = library.encoder().value().dimension;
  const std::vector<float> vectors = ClusteredVectors({count, dimension, 300});
  std::mt19937 random(count);
  std::uniform_int_distribution<std::int64_t> sizes(5'000, 300'000);
  std::vector<FileUpdate> batch;
  Root root;
  for (std::size_t i = 0; i < count; ++i) {
    const fs::path place = folder / std::format("site-{:05}", i / kInFolder);
    if (i % kInFolder == 0) {
      fs::create_directory(place);
      root = writer.AddRoot(many_roots ? place : folder);
    }
    const fs::path file = place / std::format("IMG_{:07}.jpg", i);
    const float* row = &vectors[i * dimension];
    batch.push_back(
        {.location = {root.id, file.string().substr(root.path.string().size() + 1)},
         .stamp = Plant(file, sizes(random), i),
         .specimens = {{.page_size = {640, 480}, .embedding = {{row, row + dimension}}}}});
    if (batch.size() == kInCommit || i + 1 == count) writer.Store(std::exchange(batch, {}));
  }
}

}  // namespace
}  // namespace akin

int main(int argc, char** argv) try {
  if (argc != 4 && argc != 5) {
    throw std::invalid_argument("usage: plant_files LIBRARY FOLDER COUNT [many-roots]");
  }
  akin::Library library(argv[1]);
  akin::PlantAll(library, std::filesystem::canonical(argv[2]), std::stoul(argv[3]), argc == 5);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
