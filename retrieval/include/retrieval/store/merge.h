#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "retrieval/store/library_writer.h"

namespace akin {

class MergeSource;

// Counts of files, but for `kept` and `waiting`.
struct MergeReport {
  std::size_t added = 0;
  std::size_t changed = 0;
  std::size_t moved = 0;
  std::size_t unchanged = 0;
  std::size_t outdated = 0;  // The library has later contents under that name.
  std::size_t missing = 0;
  std::size_t waiting = 0;  // Tiles and objects that are left without a vector.
  std::size_t kept = 0;     // Values that a person set in the library, where a source has others.
  std::vector<SkippedFile> skipped;  // What the sources left out, by path.
};

enum class MergePhase { kRecords, kVectors, kParts };  // The first counts files, the rest vectors.
using MergeProgress = std::function<void(MergePhase, std::size_t done, std::size_t total)>;

// Libraries, as they are at one moment, that are fit to be merged.
class Merger {
 public:
  // Throws Error unless they have one encoder, and any shard comes with the rest of its set, all
  // finished. If there are any `folders`, which are canonical, only what lies in them is merged.
  explicit Merger(std::span<const std::filesystem::path> libraries,
                  std::span<const std::filesystem::path> folders = {});
  ~Merger();

  // Adds what the library lacks, in the order in which one machine would have indexed it, and asks
  // for a new space. It commits as it goes; after a kill, the same merge ends in the same library.
  // Throws Error, before it writes, if the library has another encoder or is itself a shard, or if
  // one name stands for two imported vectors.
  MergeReport Into(LibraryWriter& writer, const MergeProgress& on_progress = {});

 private:
  std::vector<std::unique_ptr<MergeSource>> sources_;
};

}  // namespace akin
