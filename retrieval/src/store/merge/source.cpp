#include "store/merge/source.h"

#include "retrieval/store/known_files.h"
#include "store/vector_files.h"

namespace akin {
namespace {

EncoderRecord BeginReading(Connection& connection) {
  // There may be a thousand sources, and each is read once, in order.
  connection.exec("PRAGMA cache_size = -256; BEGIN");
  return ActiveEncoder(connection).value();
}

}  // namespace

LibraryTraits ReadTraits(const Library& library) {
  LibraryTraits traits{library.folder(), library.encoder(), ReadShard(library),
                       IsShardFinished(library)};
  for (const Root& root : library.Roots()) {
    traits.roots[root.id] = root.path.generic_string();
    traits.fields_notes[root.id] = library.Setting(FieldsNoteKey(root.id)).value_or("");
  }
  traits.settings = SharedSettings(library);
  const auto rules = traits.settings.extract(std::string(kTilingSetting));
  const bool has_slides = library.database().Read([](Connection& connection) {
    return Sql(connection, "SELECT 1 FROM documents WHERE kind = 'slide'").Next();
  });
  if (has_slides) traits.tiling = rules ? rules.mapped() : "";
  return traits;
}

MergeSource::MergeSource(LibraryTraits traits, std::span<const std::filesystem::path> folders)
    : traits_(std::move(traits)),
      only_(std::vector(folders.begin(), folders.end())),
      connection_((traits_.folder / kDatabaseName).string(), SQLite::OPEN_READWRITE,
                  kBusyMilliseconds),
      encoder_(BeginReading(connection_)),
      vectors_(MapVectors(traits_.folder, encoder_)),
      regions_(MapRegions(traits_.folder, encoder_)),
      specimens_(connection_,
                 "SELECT id, part, page, page_width, page_height, x, y, width, height, row "
                 "FROM specimens LEFT JOIN embeddings ON encoder = ? AND specimen = id "
                 "WHERE file = ? ORDER BY id"),
      values_(connection_,
              "SELECT f.name, v.value, e.author, e.time, e.source FROM fields f CROSS JOIN "
              "field_values v ON v.field = f.id LEFT JOIN edits e ON e.id = v.edit "
              "WHERE v.specimen = ? ORDER BY f.id"),
      annotations_(connection_,
                   "SELECT page, key, o.name, label, x, y, width, height, details FROM annotations "
                   "a CROSS JOIN annotation_sources o ON o.id IN (SELECT a.source UNION ALL "
                   "SELECT source FROM annotation_heirs WHERE annotation = a.id) WHERE file = ? "
                   "ORDER BY a.id, o.id != a.source"),
      slide_(connection_, "SELECT body FROM documents WHERE kind = 'slide' AND name = ?"),
      thumbnail_(connection_, "SELECT jpeg FROM thumbnails WHERE specimen = ?") {
  if (folders.empty()) return;
  std::erase_if(traits_.roots, [&](const auto& root) { return !only_.Overlaps(root.second); });
}

template <typename Body>
auto MergeSource::Guarded(const Body& body) {
  try {
    return body();
  } catch (const SQLite::Exception& error) {
    ThrowStoreError(traits_.folder, error);
  }
}

bool MergeSource::Lists(const std::string& path) const {
  return only_.folders().empty() || only_.HolderOf(path) != nullptr;
}

std::vector<std::filesystem::path> MergeSource::Folders() const {
  std::vector<std::filesystem::path> folders;
  std::vector<std::filesystem::path> others;
  for (const auto& [id, root] : traits_.roots) (Lists(root) ? folders : others).emplace_back(root);
  const FolderSet wider(others);
  for (const std::filesystem::path& folder : only_.folders()) {
    if (wider.HolderOf(folder.generic_string()) != nullptr) folders.push_back(folder);
  }
  return folders;
}

void MergeSource::ListFiles(std::vector<SourceFile>& files) {
  Guarded([&] {
    Sql row(connection_,
            "SELECT f.id, f.root, r.path, f.path, size, modified, hash, missing FROM files f "
            "LEFT JOIN roots r ON r.id = f.root ORDER BY f.id");
    while (row.Next()) {
      files.push_back(
          {this,
           row.Get<FileId>(0),
           row.Optional<RootId>(1),
           SpecimenName(row.Get<std::string>(2), row.Get<std::string>(3), ""),
           {row.Get<std::int64_t>(4), row.Get<std::int64_t>(5), row.Get<std::string>(6)},
           row.Get<bool>(7)});
      if (!Lists(files.back().name)) files.pop_back();
    }
  });
}

std::vector<std::pair<std::string, std::span<const float>>> MergeSource::ListImported() {
  return Guarded([&] {
    std::vector<std::pair<std::string, std::span<const float>>> imported;
    Sql row(connection_,
            "SELECT path, row FROM files f CROSS JOIN specimens s ON s.file = f.id CROSS JOIN "
            "embeddings ON encoder = ? AND specimen = s.id WHERE root ISNULL AND row < ?");
    for (row.With(encoder_.id, encoder_.row_count); row.Next();) {
      imported.emplace_back(row.Get<std::string>(0), Vector(row.Get<std::size_t>(1)));
      if (!Lists(imported.back().first)) imported.pop_back();
    }
    return imported;
  });
}

void MergeSource::ListSkipped(std::vector<SkippedFile>& skipped) {
  Guarded([&] {
    for (Sql row(connection_, "SELECT path, cause FROM skipped"); row.Next();) {
      const auto path = row.Get<std::string>(0);
      if (Lists(path)) skipped.push_back({path, row.Get<std::string>(1)});
    }
  });
}

SourceSpecimen MergeSource::ReadSpecimen() {
  const Sql& row = specimens_;
  SourceSpecimen specimen{row.Get<SpecimenId>(0),      row.Get<std::string>(1), row.Get<int>(2),
                          row.Optional<int>(3),        row.Optional<int>(4),    ReadRect(row, 5),
                          row.Optional<std::size_t>(9)};
  if (specimen.row >= encoder_.row_count) ThrowDamaged(traits_.folder, "a vector is not there");
  for (values_.With(specimen.id); values_.Next();) {
    SourceValue value{values_.Get<std::string>(0), values_.Get<std::string>(1)};
    if (const auto author = values_.Optional<std::string>(2)) {
      value.origin.emplace(*author, values_.Get<std::int64_t>(3), values_.Get<std::string>(4));
    }
    specimen.values.push_back(std::move(value));
  }
  return specimen;
}

FileContents MergeSource::Read(const SourceFile& file) {
  return Guarded([&] {
    FileContents contents{.slide = slide_.First<std::string>(file.stamp.hash)};
    for (specimens_.With(encoder_.id, file.id); specimens_.Next();) {
      contents.specimens.push_back(ReadSpecimen());
    }
    for (Sql& row = annotations_.With(file.id); row.Next();) {
      contents.annotations.push_back({row.Get<int>(0), row.Get<std::int64_t>(1),
                                      row.Get<std::string>(2), row.Get<std::string>(3),
                                      *ReadRect(row, 4), row.Get<std::string>(8)});
    }
    return contents;
  });
}

std::string MergeSource::Thumbnail(SpecimenId specimen) {
  return Guarded([&] { return thumbnail_.First<std::string>(specimen).value_or(""); });
}

std::span<const float> MergeSource::Vector(std::size_t row) const {
  const std::size_t length = encoder_.info.dimension;
  return {reinterpret_cast<const float*>(vectors_.bytes().data()) + row * length, length};
}

std::string_view MergeSource::PackedRegions(std::size_t row) const {
  const std::size_t length = RegionRowBytes(encoder_.info);
  return regions_.text().substr(row * length, length);
}

}  // namespace akin
