#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <map>
#include <string>
#include <vector>

#include "indexer/pipeline/index_folders.h"
#include "support/folders.h"

namespace akin {

// An image's vector is its first pixel's red, its last pixel's red, and 1, so that a test can tell
// which picture a specimen holds.
class ShadeEncoder : public Encoder {
 public:
  const EncoderInfo& info() const override { return info_; }
  Size InputSize(Size /*image*/) const override { return {8, 8}; }
  int BatchSize() const override { return batch_size; }
  std::vector<Embedding> Embed(std::span<const Image> images, bool with_regions) const override;

  int batch_size = 1;
  std::function<void(int embedded)> after_batch;  // On the embedding thread.
  mutable std::atomic<int> embedded = 0;
  mutable std::atomic<int> largest_batch = 0;

 private:
  EncoderInfo info_{.name = "shades", .weights_hash = "1", .dimension = 3, .patches = 1};
};

struct Counts {
  std::size_t added = 0;
  std::size_t changed = 0;
  std::size_t moved = 0;
  std::size_t unchanged = 0;
  std::size_t missing = 0;
  std::size_t skipped = 0;
  bool operator==(const Counts&) const = default;
};
void PrintTo(const Counts& counts, std::ostream* out);

// Names are from the temporary folder, in which `photos` is the folder that is indexed by default.
class IndexTest : public testing::Test {
 protected:
  using Shades = std::map<std::string, int>;

  IndexTest();

  // A flat grey PNG, later in time than any before it.
  void Put(const std::string& name, int shade);
  void PutBytes(const std::string& name, std::string_view bytes);
  void Move(const std::string& from, const std::string& to) const;

  Counts Index(const std::vector<std::string>& folders = {"photos"}, IndexOptions options = {});

  // The message of the Error that indexing throws.
  std::string Failure(const std::vector<std::string>& folders = {"photos"});

  // The shade that the library holds for each specimen that can be found.
  Shades Contents() const;
  SpecimenId Id(const std::string& name) const;
  std::string Field(const std::string& name, const std::string& field) const;
  void Label(const std::string& name, const std::string& label);
  std::string Cause(const std::string& name) const;

  TempFolder home;
  Library library{home / "library", OpenMode::kCreate};
  LibraryWriter writer{library};
  ShadeEncoder encoder;
  int model_loads = 0;
  IndexReport report;

 private:
  std::filesystem::file_time_type clock_ = std::filesystem::file_time_type::clock::now();
};

}  // namespace akin
