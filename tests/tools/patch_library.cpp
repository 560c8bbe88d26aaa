// Makes a large library with regions from real patch tokens, for benchmarks: each run of 16 is one
// image's segments, and their mean its whole vector. Its files do not exist. It takes another
// library's model, so that a real image can be the query. Past the tokens that there are, a segment
// is a blend of two neighbouring ones.

#include <iostream>
#include <numeric>
#include <random>

#include "retrieval/base/files.h"
#include "retrieval/search/collection.h"
#include "retrieval/table/npy.h"

namespace akin {
namespace {

constexpr std::size_t kBatch = 2000;

void Fill(const Library& source, const NpyMatrix& tokens, Library& target, std::size_t images) {
  LibraryWriter writer(target);
  writer.UseEncoder(source.encoder().value());
  const Root root = writer.AddRoot(target.folder() / "images");
  Regions regions{{4, 4}, std::vector<std::uint8_t>(kSegmentsPerImage)};
  std::iota(regions.segment_of_patch.begin(), regions.segment_of_patch.end(), 0);
  std::minstd_rand random(images);
  std::vector<FileUpdate> batch;
  for (std::size_t i = 0; i < images; ++i) {
    const auto run = [&](std::size_t first) {
      const std::size_t row = first % (tokens.rows() - kSegmentsPerImage);
      return Matrix::Map(&tokens.values()[row * tokens.columns()], kSegmentsPerImage,
                         tokens.columns());
    };
    const std::size_t first = i * kSegmentsPerImage;
    Matrix own = run(first);
    if (first + kSegmentsPerImage >= tokens.rows()) {
      own += std::uniform_real_distribution(0.2F, 0.8F)(random) *
             (run(first + 1 + random() % 18) - own);
    }
    regions.means.assign(own.data(), own.data() + own.size());
    const Vector mean = own.colwise().mean();
    batch.push_back({.location = {root.id, std::to_string(i) + ".jpg"},
                     .stamp = {.hash = std::to_string(i)},
                     .specimens = {{.page_size = {64, 64},
                                    .embedding = {{mean.begin(), mean.end()}, regions}}}});
    if (batch.size() == kBatch || i + 1 == images) writer.Store(std::exchange(batch, {}));
  }
  Collection::Prepare(writer);
}

}  // namespace
}  // namespace akin

int main(int argc, char** argv) try {
  if (argc != 5)
    throw std::invalid_argument("usage: patch_library SOURCE TOKENS.npy TARGET IMAGES");
  const akin::MappedFile tokens(argv[2]);
  akin::Library target(argv[3], akin::OpenMode::kCreate);
  akin::Fill(akin::Library(argv[1]), akin::NpyMatrix(tokens.text()), target, std::stoul(argv[4]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
