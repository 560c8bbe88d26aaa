#include "store/merge/checks.h"

#include <format>
#include <set>
#include <unordered_map>

#include "retrieval/base/error.h"

namespace akin {
namespace {

// The shards of one split of the same folders, by number.
using ShardSet = std::map<std::size_t, const LibraryTraits*>;

// As in "2, 5-7".
std::string ListRuns(const std::set<std::size_t>& numbers) {
  std::vector<std::string> runs;
  for (const std::size_t first : numbers) {
    if (numbers.contains(first - 1)) continue;
    std::size_t last = first;
    while (numbers.contains(last + 1)) ++last;
    runs.push_back(first == last ? std::to_string(first) : std::format("{}-{}", first, last));
  }
  return ListNames(runs);
}

void RequireWhole(std::size_t count, const std::set<std::string>& roots, const ShardSet& set,
                  const std::set<std::size_t>& begun) {
  std::set<std::size_t> unfinished;
  std::set<std::size_t> missing;
  for (std::size_t number = 1; number <= count; ++number) {
    if (!set.contains(number)) (begun.contains(number) ? unfinished : missing).insert(number);
  }
  std::vector<std::string> faults;
  if (!missing.empty()) faults.push_back("missing: " + ListRuns(missing));
  if (!unfinished.empty()) faults.push_back("unfinished: " + ListRuns(unfinished));
  if (faults.empty()) return;
  throw Error(std::format(
      "the {} shards{} are not complete ({}{}); index those again, which resumes them, and name "
      "every shard",
      count, roots.empty() ? "" : " of " + ListNames({roots.begin(), roots.end()}), faults[0],
      faults.size() > 1 ? "; " + faults[1] : ""));
}

void RequireSameOptions(const ShardSet& set) {
  for (const auto& [number, shard] : set) {
    const LibraryTraits& first = *set.begin()->second;
    if (shard->settings == first.settings) continue;
    throw FileError(shard->folder,
                    std::format("was indexed with other options than {}, such as --pattern or "
                                "--precision; index it again with the same",
                                first.folder.string()));
  }
}

// But for rounding, as to half precision.
bool IsSameVector(std::span<const float> a, std::span<const float> b) {
  constexpr double kRounding = 1e-3;
  double apart = 0;
  double length = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double value = a[i];
    apart += (value - b[i]) * (value - b[i]);
    length += value * value;
  }
  return apart <= kRounding * kRounding * length;
}

}  // namespace

void RequireWholeSets(std::span<const LibraryTraits> libraries) {
  std::map<std::size_t, std::map<std::set<std::string>, ShardSet>> finished;  // By count and roots.
  std::map<std::size_t, std::set<std::size_t>> begun;  // These may not have their roots yet.
  for (const LibraryTraits& library : libraries) {
    if (!library.shard) continue;
    const auto [number, count] = *library.shard;
    std::set<std::string> roots;
    for (const auto& [id, path] : library.roots) roots.insert(path);
    if (library.finished) {
      finished[count][roots][number] = &library;
    } else {
      begun[count].insert(number);
    }
  }
  for (const auto& [count, sets] : finished) {
    for (const auto& [roots, set] : sets) {
      RequireWhole(count, roots, set, begun[count]);
      RequireSameOptions(set);
    }
  }
  for (const auto& [count, numbers] : begun) {
    if (!numbers.empty()) RequireWhole(count, {}, {}, numbers);
  }
}

void RequireComparable(std::span<const LibraryTraits> libraries) {
  const LibraryTraits* with_slides = nullptr;
  for (const LibraryTraits& library : libraries) {
    if (!library.encoder) {
      throw FileError(library.folder, "the library is empty; index into it, or leave it out");
    }
    const LibraryTraits& first = libraries.front();
    const std::string difference = EncoderDifference(*library.encoder, *first.encoder);
    if (!difference.empty()) {
      throw FileError(library.folder,
                      std::format("holds vectors from {}, which do not compare with those from {} "
                                  "in {} ({}); index both with the same model and options",
                                  library.encoder->name, first.encoder->name, first.folder.string(),
                                  difference));
    }
    if (!library.tiling) continue;
    if (with_slides == nullptr) with_slides = &library;
    if (library.tiling == with_slides->tiling) continue;
    throw FileError(library.folder,
                    std::format("its slides are cut by other rules than those in {}; index both "
                                "with the same --scale and options for tiles",
                                with_slides->folder.string()));
  }
}

void RequireSameImports(std::span<MergeSource* const> libraries) {
  std::unordered_map<std::string, std::pair<const MergeSource*, std::span<const float>>> seen;
  for (MergeSource* library : libraries) {
    for (const auto& [name, vector] : library->ListImported()) {
      const auto& [first, known] = seen.try_emplace(name, library, vector).first->second;
      if (first == library || IsSameVector(known, vector)) continue;
      throw FileError(library->traits().folder,
                      std::format("its '{}' is another vector than that in {}; import them under "
                                  "names of their own, or replace one with `akin import vectors`",
                                  name, first->traits().folder.string()));
    }
  }
}

}  // namespace akin
