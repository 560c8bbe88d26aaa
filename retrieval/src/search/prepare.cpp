// Collection::Prepare: when the space is fitted again, and how it is swapped in.

#include <algorithm>
#include <format>
#include <future>
#include <set>

#include "retrieval/base/error.h"
#include "retrieval/base/sample.h"
#include "search/collection_state.h"

namespace akin {
namespace {

constexpr std::size_t kSmallLibrary = 5000;
constexpr std::size_t kImagesSampled = 48'000;
constexpr std::size_t kImagesSampledForSegments = 400;

// Opening the indexes reads every byte of them, so a note in the cache says when that was last
// done: at which revision, and with which files.
class PreparedNote {
 public:
  explicit PreparedNote(const Library& library) : file_(library.folder() / "cache" / "prepared") {}

  bool Stands(std::int64_t revision) const {
    try {
      return ReadFile(file_) == Describe(revision);
    } catch (const FileError&) {
      return false;
    }
  }

  void Write(std::int64_t revision) const {
    try {
      WriteFile(file_, Describe(revision));
    } catch (const FileError&) {
      return;  // A small library has no cache, and a full disk must not fail the run.
    }
  }

 private:
  std::string Describe(std::int64_t revision) const {
    std::set<std::string> lines;
    std::error_code gone;
    for (const auto& entry : std::filesystem::directory_iterator(file_.parent_path(), gone)) {
      if (entry.path().extension() != ".index") continue;
      lines.insert(std::format("{} {} {}\n", entry.path().filename().string(),
                               entry.file_size(gone),
                               entry.last_write_time(gone).time_since_epoch().count()));
    }
    std::string text = std::format("{}\n", revision);
    for (const std::string& line : lines) text += line;
    return text;
  }

  std::filesystem::path file_;
};

}  // namespace

void Collection::Prepare(LibraryWriter& writer) {
  const PreparedNote note(writer.library());
  if (note.Stands(writer.library().revision().specimens)) return;
  State state(writer.library(), nullptr);
  const std::vector<SpecimenId>& present = state.all.ids();
  if (present.empty()) return;
  const std::size_t added = state.encoder.row_count - state.rows_at_fit;
  const std::size_t gone = state.present_at_fit - std::min(state.present_at_fit, present.size());
  const std::size_t changed = std::max(added, gone);
  const bool refit =
      changed > 0 && (present.size() <= kSmallLibrary || 5 * changed >= state.present_at_fit);

  auto segments = std::async(std::launch::async, [&] {
    if (!state.segment_rows) return std::vector<std::filesystem::path>();
    if (refit) {
      const auto sample = Sample<SpecimenId>(present, kImagesSampledForSegments);
      state.segment_space =
          std::make_shared<Space>(Space::Fit(state.segment_rows->Read(state.SegmentRowsOf(sample)),
                                             {.rows_per_image = kSegmentsPerImage, .rounds = 1}));
    }
    return state.Segments().cache_files();
  });
  if (refit) {
    const auto sample = Sample<SpecimenId>(present, kImagesSampled);
    state.whole_space =
        std::make_shared<Space>(Space::Fit(state.whole_rows->Read(state.RowsOf(sample)), {}));
  }
  state.OpenWhole(nullptr);
  std::vector<std::filesystem::path> in_use = segments.get();
  std::ranges::copy(state.whole->cache_files(), std::back_inserter(in_use));

  if (refit) {
    const std::vector<float> whole = state.whole_space->Pack();
    const auto parts = state.segment_rows ? state.segment_space->Pack() : std::vector<float>();
    writer.library().database().Write([&](Connection& connection) {
      Sql(connection, "REPLACE INTO spaces VALUES (NULL, ?, ?, ?, ?, ?)")
          .Run(state.encoder.id, state.encoder.row_count, present.size(), std::span(whole),
               std::span(parts));
      connection.exec("UPDATE state SET specimens_revision = specimens_revision + 1");
    });
  }
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(state.cache_folder, ignored)) {
    const std::filesystem::path& file = entry.path();
    if (file.extension() == ".index" && std::ranges::count(in_use, file) == 0)
      std::filesystem::remove(file, ignored);
  }
  note.Write(state.revision + (refit ? 1 : 0));
}

}  // namespace akin
