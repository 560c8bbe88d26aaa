#include "retrieval/store/known_files.h"

#include "store/file_rows.h"

namespace akin {

std::vector<FileRecord> ReadFiles(const Library& library,
                                  const std::function<bool(const FileRecord&)>& wanted) {
  return library.database().Read([&](Connection& connection) {
    Sql row(connection,
            "SELECT id, root, path, size, modified, hash, missing FROM files WHERE root NOTNULL");
    // A slide has no vector of its own, and parts are looked after apart from their files.
    Sql embedded(connection,
                 "SELECT EXISTS (SELECT 1 FROM specimens s CROSS JOIN embeddings e "
                 "ON e.specimen = s.id WHERE s.file = ?1 AND s.part = '' AND e.encoder = ?2) OR "
                 "EXISTS (SELECT 1 FROM documents WHERE kind = 'slide' AND name = ?3)");
    const auto encoder = Sql(connection, "SELECT encoder FROM state").First<EncoderId>();
    std::vector<FileRecord> files;
    while (row.Next()) {
      FileRecord file = ReadFileRecord(row);
      if (!wanted(file)) continue;
      file.embedded = *embedded.First<bool>(file.id, encoder, file.stamp.hash);
      files.push_back(std::move(file));
    }
    return files;
  });
}

std::set<RootId> RootsInUse(const Library& library) {
  return library.database().Read([](Connection& connection) {
    std::set<RootId> roots;
    Sql row(connection, "SELECT DISTINCT root FROM files WHERE root NOTNULL AND NOT missing");
    while (row.Next()) roots.insert(row.Get<RootId>(0));
    return roots;
  });
}

std::string FieldsNoteKey(RootId root) {
  return "fields of root " + std::to_string(static_cast<std::int64_t>(root));
}

void StorePathFields(LibraryWriter& writer, std::span<const FileUpdate> updates) {
  writer.library().database().Write([&](Connection& connection) {
    FileRows rows(connection);
    for (const FileUpdate& update : updates) rows.PutFields(update.id.value(), update);
    connection.exec("UPDATE state SET fields_revision = fields_revision + 1");
  });
}

}  // namespace akin
