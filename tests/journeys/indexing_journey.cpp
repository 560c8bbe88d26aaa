#include "journeys/indexing_journey.h"

#include <format>
#include <random>

#include "indexer/image/decode.h"
#include "retrieval/base/files.h"
#include "retrieval/search/collection.h"
#include "support/tiny_model.h"

namespace akin {

IndexingJourney::IndexingJourney() { WriteTinyModel(home / "model"); }

void IndexingJourney::Put(const std::string& name, int number) const {
  std::mt19937 random(number);
  Image blobs{{4, 3}, std::vector<std::uint8_t>(3 * 4 * 3)};
  for (std::uint8_t& value : blobs.rgb) value = random() % 256;
  std::filesystem::create_directories((home / name).parent_path());
  WriteFile(home / name, EncodeJpeg(Resize(blobs, {64, 48}), 90));
}

std::vector<std::filesystem::path> IndexingJourney::PutMany(int count) const {
  std::vector<std::filesystem::path> files;
  for (int number = 0; number < count; ++number) {
    const std::string name = std::format("photos/{:04}.jpg", number);
    Put(name, number);
    files.push_back(home / name);
  }
  return files;
}

IndexingJourney::Vectors IndexingJourney::Contents(const std::string& library) const {
  if (!Library::Exists(home / library)) return {};
  const Library store(home / library);
  if (!store.encoder()) return {};
  const Collection collection(store);
  Vectors vectors;
  for (const Specimen& specimen : store.Describe(collection.specimens())) {
    const auto stored = collection.Stored(specimen.id);
    EXPECT_TRUE(vectors.try_emplace(specimen.name, stored.begin(), stored.end()).second);
    EXPECT_THAT(store.Thumbnail(specimen.id), testing::EndsWith("\xFF\xD9"));
    EXPECT_FALSE(collection.Layout(specimen.id).segment_of_patch.empty());
  }
  return vectors;
}

}  // namespace akin
