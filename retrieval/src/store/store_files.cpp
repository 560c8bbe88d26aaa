// LibraryWriter: files, their specimens and their vectors.

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/store/known_files.h"
#include "retrieval/store/library_writer.h"
#include "store/file_rows.h"

namespace akin {

std::vector<FileRecord> LibraryWriter::Files() const {
  return ReadFiles(library_, [](const FileRecord&) { return true; });
}

void LibraryWriter::Store(std::span<const FileUpdate> updates) {
  if (updates.empty()) return;
  library_.database().Write([&](Connection& connection) {
    NewRows vectors(connection);
    FileRows rows(connection);
    Sql forget_slide(connection, "DELETE FROM documents WHERE kind = 'slide' AND name = ?");
    for (const FileUpdate& update : updates) {
      const FileId file = rows.PutFile(update);
      for (const NewSpecimen& page : update.specimens) {
        vectors.Add(rows.PutPage(file, page), page.embedding);
      }
      rows.PutFields(file, update);
      if (!update.id || update.specimens.empty()) continue;
      // If it was a slide, it is one no longer.
      forget_slide.Run(update.stamp.hash);
      for (const SpecimenId tile : rows.TilesOf(file)) rows.Retire(tile);
    }
    vectors.Write(library_.folder());
  });
}

void LibraryWriter::MarkMissing(std::span<const FileId> files) {
  if (files.empty()) return;
  library_.database().Write([&](Connection& connection) {
    Sql mark(connection, "UPDATE files SET missing = 1 WHERE id = ?");
    for (const FileId file : files) mark.Run(file);
    connection.exec("UPDATE state SET specimens_revision = specimens_revision + 1");
  });
}

std::vector<SpecimenId> LibraryWriter::Import(std::span<const std::string> names,
                                              std::span<const float> vectors) {
  return library_.database().Write([&](Connection& connection) {
    NewRows rows(connection);
    if (rows.encoder().patches > 0) throw Error("imported vectors have no regions to store");
    Sql find(connection,
             "SELECT s.id FROM files f JOIN specimens s ON s.file = f.id "
             "WHERE f.key = ? AND f.path = ? AND f.root IS NULL");
    Sql add_file(connection, "INSERT INTO files (path, key) VALUES (?, ?)");
    Sql add_specimen(connection, "INSERT INTO specimens (file) VALUES (last_insert_rowid())");
    std::vector<SpecimenId> ids;
    ids.reserve(names.size());
    for (const std::string& name : names) {
      const std::string key = NameKey(name);
      auto id = find.First<SpecimenId>(key, name);
      if (!id) {
        add_file.Run(name, key);
        add_specimen.Run();
        id = SpecimenId{connection.getLastInsertRowid()};
      }
      rows.Assign(*id);
      ids.push_back(*id);
    }
    rows.Write(library_.folder(), vectors);
    return ids;
  });
}

}  // namespace akin
