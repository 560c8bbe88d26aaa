#include "search/collection_state.h"

#include <format>

#include "retrieval/base/error.h"
#include "store/vector_files.h"

namespace akin {

Collection::State::State(const Library& library, const State* earlier)
    : cache_folder(library.folder() / "cache") {
  library.database().Read([&](Connection& connection) {
    revision = ReadRevision(connection).specimens;
    encoder = ActiveEncoder(connection).value_or(EncoderRecord{});
    ReadRows(connection);
    ReadSpaces(connection, earlier);
  });
  const auto& [id, info, rows] = encoder;
  whole_rows =
      std::make_shared<WholeRows>(MapVectors(library.folder(), encoder), rows, info.dimension);
  if (info.patches > 0) {
    segment_rows = std::make_shared<SegmentRows>(MapRegions(library.folder(), encoder), rows, info);
  }
  if (earlier != nullptr) {
    const std::scoped_lock lock(earlier->opening_segments);
    earlier_segments = earlier->segments ? earlier->segments : earlier->earlier_segments;
  }
}

void Collection::State::ReadRows(Connection& connection) {
  row_of.assign(LastSlot(connection) + 1, kNoRow);
  specimen_of.resize(encoder.row_count);
  std::vector<bool> missing(row_of.size());
  for (Sql row(connection,
               "SELECT s.id FROM files f CROSS JOIN specimens s ON s.file = f.id WHERE f.missing");
       row.Next();) {
    missing[row.Get<std::size_t>(0)] = true;
  }
  std::vector<SpecimenId> present;
  Sql row(connection, "SELECT specimen, row FROM embeddings WHERE encoder = ? ORDER BY specimen");
  for (row.With(encoder.id); row.Next();) {
    const auto specimen = row.Get<SpecimenId>(0);
    const auto at = row.Get<Row>(1);
    if (Slot(specimen) >= row_of.size() || at >= specimen_of.size()) {
      ThrowDamaged(cache_folder.parent_path(), "a vector is out of place");
    }
    row_of[Slot(specimen)] = at;
    specimen_of[at] = specimen;
    if (!missing[Slot(specimen)]) present.push_back(specimen);
  }
  all = Selection(std::move(present));
}

void Collection::State::ReadSpaces(Connection& connection, const State* earlier) {
  Sql fit(connection, "SELECT number, row_count, present FROM spaces WHERE encoder = ?");
  if (fit.With(encoder.id).Next()) {
    space_number = fit.Get<std::int64_t>(0);
    rows_at_fit = fit.Get<std::size_t>(1);
    present_at_fit = fit.Get<std::size_t>(2);
  }
  const int dimension = encoder.info.dimension;
  if (earlier != nullptr && earlier->space_number == space_number &&
      earlier->encoder.id == encoder.id) {
    whole_space = earlier->whole_space;
    segment_space = earlier->segment_space;
  } else if (Sql row(connection, "SELECT whole, segments FROM spaces WHERE number = ?");
             row.With(space_number).Next()) {
    whole_space = std::make_shared<Space>(Space::Unpack(row.Floats(0), dimension));
    if (encoder.info.patches > 0) {
      segment_space = std::make_shared<Space>(Space::Unpack(row.Floats(1), dimension));
    }
  } else {
    whole_space = std::make_shared<Space>(dimension);
    segment_space = whole_space;
  }
}

std::vector<Row> Collection::State::RowsOf(std::span<const SpecimenId> specimens) const {
  std::vector<Row> rows;
  rows.reserve(specimens.size());
  for (const SpecimenId specimen : specimens) {
    const Row row = Slot(specimen) < row_of.size() ? row_of[Slot(specimen)] : kNoRow;
    if (row == kNoRow) throw Error("an image has no vector yet; let `akin index` finish");
    rows.push_back(row);
  }
  return rows;
}

std::vector<Row> Collection::State::SegmentRowsOf(std::span<const SpecimenId> specimens) const {
  std::vector<Row> rows;
  rows.reserve(specimens.size() * kSegmentsPerImage);
  for (const Row image : RowsOf(specimens)) {
    for (Row i = 0; i < kSegmentsPerImage; ++i) rows.push_back(image * kSegmentsPerImage + i);
  }
  return rows;
}

void Collection::State::OpenWhole(const State* earlier) {
  const auto name = std::format("whole-{}", static_cast<std::int64_t>(encoder.id));
  whole.emplace(whole_rows, whole_space, VectorIndexOptions{cache_folder, name},
                earlier != nullptr ? &*earlier->whole : nullptr);
}

const VectorIndex& Collection::State::Segments() {
  if (!segment_rows) {
    throw Error(encoder.info.weights_hash.empty()
                    ? "imported vectors have no regions; search by whole images"
                    : "this library was indexed without regions; add them with "
                      "`akin index --regions --replace`");
  }
  const std::scoped_lock lock(opening_segments);
  if (!segments) {
    const auto name = std::format("segments-{}", static_cast<std::int64_t>(encoder.id));
    // A segment is a quarter of the bytes of a whole vector.
    segments = std::make_shared<VectorIndex>(segment_rows, segment_space,
                                             VectorIndexOptions{cache_folder, name, 4 * kExactRows},
                                             earlier_segments.get());
    earlier_segments.reset();
  }
  return *segments;
}

}  // namespace akin
