#include "indexer/pipeline/fixture.h"

#include <cmath>
#include <format>

#include "indexer/image/decode.h"
#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/search/collection.h"
#include "retrieval/store/fields.h"

namespace akin {

namespace fs = std::filesystem;

std::vector<Embedding> ShadeEncoder::Embed(std::span<const Image> images, bool with_regions) const {
  std::vector<Embedding> embeddings;
  for (const Image& image : images) {
    Embedding& embedding = embeddings.emplace_back();
    embedding.whole = {1.0F * image.rgb.front(), 1.0F * image.rgb[image.rgb.size() - 3], 1};
    if (with_regions) embedding.regions = {{1, 1}, {0}, std::vector(3 * kSegmentsPerImage, 1.0F)};
  }
  const int count = static_cast<int>(images.size());
  if (count > largest_batch) largest_batch = count;
  const int so_far = embedded += count;
  if (after_batch) after_batch(so_far);
  return embeddings;
}

void PrintTo(const Counts& counts, std::ostream* out) {
  *out << std::format("added {}, changed {}, moved {}, unchanged {}, missing {}, skipped {}",
                      counts.added, counts.changed, counts.moved, counts.unchanged, counts.missing,
                      counts.skipped);
}

IndexTest::IndexTest() { writer.UseEncoder(encoder.info()); }

void IndexTest::Put(const std::string& name, int shade) {
  std::string png = EncodePng({{12, 10}, std::vector<std::uint8_t>(3 * 12 * 10, shade)});
  png.resize(200);  // All of one size, so that only their contents tell them apart.
  PutBytes(name, png);
}

void IndexTest::PutBytes(const std::string& name, std::string_view bytes) {
  fs::create_directories((home / name).parent_path());
  WriteFile(home / name, bytes);
  fs::last_write_time(home / name, clock_ += std::chrono::seconds(2));
}

void IndexTest::Move(const std::string& from, const std::string& to) const {
  fs::create_directories((home / to).parent_path());
  fs::rename(home / from, home / to);
}

Counts IndexTest::Index(const std::vector<std::string>& folders, IndexOptions options) {
  for (const std::string& folder : folders) options.folders.push_back(home / folder);
  encoder.embedded = 0;
  model_loads = 0;
  const auto load = [this]() -> const Encoder& {
    ++model_loads;
    return encoder;
  };
  report = IndexFolders(writer, load, options);
  return {report.added,     report.changed, report.moved,
          report.unchanged, report.missing, report.skipped.size()};
}

std::string IndexTest::Failure(const std::vector<std::string>& folders) {
  try {
    Index(folders);
    return "no failure";
  } catch (const Error& error) {
    return error.what();
  }
}

IndexTest::Shades IndexTest::Contents() const {
  const Collection collection(library);
  Shades shades;
  for (const SpecimenId id : collection.specimens()) {
    const std::string name = library.Describe(id).name.substr(home.path().string().size() + 1);
    EXPECT_TRUE(shades.emplace(name, std::lround(collection.Stored(id)[0])).second) << name;
  }
  return shades;
}

SpecimenId IndexTest::Id(const std::string& name) const {
  return library.Find((home / name).string()).value();
}

std::string IndexTest::Field(const std::string& name, const std::string& field) const {
  return ReadColumn(library, field).ValueOf(Id(name));
}

void IndexTest::Label(const std::string& name, const std::string& label) {
  const FieldChange change{"label", {{Id(name), label}}};
  ApplyEdit(library, "test", {&change, 1});
}

std::string IndexTest::Cause(const std::string& name) const {
  const auto found = std::ranges::find(report.skipped, home / name, &SkippedFile::path);
  return found == report.skipped.end() ? "not skipped" : found->cause;
}

}  // namespace akin
