#include "store/merge/contents.h"

#include <algorithm>
#include <utility>

namespace akin {
namespace {

std::optional<double> Side(const std::optional<Rect>& rect, double Rect::* side) {
  return rect ? std::optional(*rect.*side) : std::nullopt;
}

}  // namespace

ContentsCopier::ContentsCopier(Connection& connection)
    : rows_(connection),
      find_(connection,
            "SELECT id, page_width, x, y, width, height, EXISTS (SELECT 1 FROM embeddings WHERE "
            "encoder = (SELECT encoder FROM state) AND specimen = id) FROM specimens "
            "WHERE file = ? AND part = ?"),
      put_(connection,
           "INSERT INTO specimens (file, part, page, page_width, page_height, x, y, width, height) "
           "VALUES (?, ?, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE SET "
           "(page, page_width, page_height, x, y, width, height) = (?3, ?4, ?5, ?6, ?7, ?8, ?9) "
           "RETURNING id"),
      drop_path_values_(connection,
                        "DELETE FROM field_values WHERE edit IS NULL AND specimen = ? AND "
                        "field IN (SELECT id FROM fields)"),
      find_label_(
          connection,
          "SELECT value FROM field_values WHERE field = ? AND specimen = ? AND edit NOTNULL"),
      add_edit_(connection, "INSERT INTO edits VALUES (NULL, ?, ?, ?) RETURNING id"),
      put_label_(connection, "REPLACE INTO field_values VALUES (?, ?, ?, ?)"),
      put_slide_(connection, "REPLACE INTO documents VALUES ('slide', ?, ?)"),
      add_annotation_source_(connection,
                             "INSERT OR IGNORE INTO annotation_sources (name) VALUES (?)"),
      // OR IGNORE would use a number up, and objects are named after these.
      add_annotation_(connection,
                      "INSERT INTO annotations SELECT NULL, ?, ?, ?, id, ?, ?, ?, ?, ?, ? FROM "
                      "annotation_sources WHERE name = ? AND NOT EXISTS (SELECT 1 FROM annotations "
                      "WHERE file = ?1 AND page = ?2 AND key = ?3)"),
      add_heir_(connection,
                "INSERT OR IGNORE INTO annotation_heirs SELECT a.id, o.id FROM annotations a, "
                "annotation_sources o WHERE file = ? AND page = ? AND key = ? AND name = ? AND "
                "o.id != a.source") {}

std::size_t ContentsCopier::Copy(const SourceFile& file, const PlacedFile& placed) {
  const FileContents contents = file.source->Read(file);
  const bool again = std::exchange(latest_, placed.id) == placed.id;
  if (placed.fate == FileFate::kOutdated || (again && contents.slide)) {
    // Labels outlive a change to their file, or to how it is cut; vectors and places do not.
    for (const SourceSpecimen& specimen : contents.specimens) {
      if (const auto held = Find(placed.id, specimen)) CopyLabels(specimen, held->id);
    }
    return contents.specimens.size();
  }
  std::vector<SpecimenId> copied;
  for (const SourceSpecimen& specimen : contents.specimens) {
    copied.push_back(CopySpecimen(file, placed, contents.slide.has_value(), specimen));
    CopyLabels(specimen, copied.back());
  }
  if (contents.slide) put_slide_.Run(file.stamp.hash, *contents.slide);
  if (placed.fate == FileFate::kChanged || (contents.slide && placed.fate != FileFate::kAdded)) {
    std::ranges::sort(copied);
    for (const SpecimenId tile : rows_.TilesOf(placed.id)) {
      if (!std::ranges::binary_search(copied, tile)) rows_.Retire(tile);
    }
  }
  for (const SourceAnnotation& annotation : contents.annotations) {
    CopyAnnotation(annotation, placed.id);
  }
  return contents.specimens.size();
}

std::optional<ContentsCopier::Held> ContentsCopier::Find(FileId file,
                                                         const SourceSpecimen& specimen) {
  std::optional<Held> held;
  for (find_.With(file, specimen.part); find_.Next();) {
    held = {find_.Get<SpecimenId>(0),
            find_.Optional<int>(1) == specimen.page_width && ReadRect(find_, 2) == specimen.rect,
            find_.Get<bool>(6)};
  }
  return held;
}

SpecimenId ContentsCopier::CopySpecimen(const SourceFile& file, const PlacedFile& placed,
                                        bool is_slide, const SourceSpecimen& specimen) {
  const std::optional<Held> held = Find(placed.id, specimen);
  // A slide's tiles follow from the way that it was cut last. An object is as the library has it.
  const bool redrawn = held && !held->is_alike;
  const bool follows_source = is_slide || placed.fate == FileFate::kChanged;
  if (redrawn && !follows_source) return held->id;

  SpecimenId id = held ? held->id : SpecimenId{};
  const bool is_put = !held || redrawn || placed.fate == FileFate::kChanged;
  if (is_put) {
    const std::optional<Rect>& rect = specimen.rect;
    id = *put_.First<SpecimenId>(placed.id, specimen.part, specimen.page, specimen.page_width,
                                 specimen.page_height, Side(rect, &Rect::x), Side(rect, &Rect::y),
                                 Side(rect, &Rect::width), Side(rect, &Rect::height));
    if (redrawn) rows_.DropVectors(id);
    if (!specimen.row) rows_.PutThumbnail(id, file.source->Thumbnail(specimen.id));
  }
  // A shard may have a new name for the file, or a new pattern for names.
  if (is_put || file.source->traits().shard) {
    if (held) drop_path_values_.Run(id);
    for (const auto& [field, value, origin] : specimen.values) {
      if (!origin) rows_.PutField(id, field, value);
    }
  }
  awaited_.resize(std::max(awaited_.size(), Slot(id) + 1));
  if (specimen.row && (!held || redrawn || !held->has_vector) && !awaited_[Slot(id)]) {
    awaited_[Slot(id)] = true;
    const bool is_part = specimen.rect.has_value();
    transfers_.push_back(
        {file.source, specimen.id, *specimen.row, id, is_part, !is_part && specimen.page > 0});
  }
  return id;
}

void ContentsCopier::CopyLabels(const SourceSpecimen& specimen, SpecimenId to) {
  for (const auto& [name, value, origin] : specimen.values) {
    if (!origin) continue;
    const std::int64_t field = rows_.FieldId(name);
    if (const auto own = find_label_.First<std::string>(field, to)) {
      kept_ += *own != value ? 1 : 0;
      continue;
    }
    const auto [edit, is_new] = edits_.try_emplace(*origin);
    const auto& [author, time, source] = *origin;
    if (is_new) edit->second = *add_edit_.First<EditId>(author, time, source);
    put_label_.Run(field, to, value, edit->second);
  }
}

void ContentsCopier::CopyAnnotation(const SourceAnnotation& annotation, FileId to) {
  const auto& [page, key, source, label, box, details] = annotation;
  add_annotation_source_.Run(source);
  add_annotation_.Run(to, page, key, label, box.x, box.y, box.width, box.height, std::span(details),
                      source);
  add_heir_.Run(to, page, key, source);
}

}  // namespace akin
