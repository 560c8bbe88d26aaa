// LibraryWriter: files, their specimens and their vectors.

#include <format>
#include <map>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/store/library_writer.h"
#include "store/vector_files.h"

namespace akin {
namespace {

// Numbers a transaction's new rows, and puts them on the disk before it commits.
class NewRows {
 public:
  explicit NewRows(Connection& connection)
      : connection_(connection), assign_(connection, "REPLACE INTO embeddings VALUES (?, ?, ?)") {
    auto active = ActiveEncoder(connection);
    if (!active) throw Error("the library has no encoder to store vectors for");
    encoder_ = std::move(*active);
  }

  const EncoderInfo& encoder() const { return encoder_.info; }

  void Assign(SpecimenId specimen) {
    assign_.Run(encoder_.id, specimen, encoder_.row_count + count_++);
  }

  void Write(const std::filesystem::path& folder, std::span<const float> vectors,
             std::string_view regions) {
    if (vectors.size() != count_ * encoder_.info.dimension) {
      throw Error("a vector does not fit the library's encoder");
    }
    AppendRows(folder, encoder_, vectors, regions);
    Sql(connection_, "UPDATE encoders SET row_count = row_count + ? WHERE id = ?")
        .Run(count_, encoder_.id);
    connection_.exec(
        "UPDATE state SET specimens_revision = specimens_revision + 1, "
        "fields_revision = fields_revision + 1");
  }

 private:
  Connection& connection_;
  Sql assign_;
  EncoderRecord encoder_;
  std::size_t count_ = 0;
};

class FileStatements {
 public:
  explicit FileStatements(Connection& connection) : connection_(connection) {}

  FileId PutFile(const FileUpdate& update) {
    const auto& [root, path] = update.location;
    const auto& [size, modified, hash] = update.stamp;
    // Vectors of earlier contents go, whichever encoder made them.
    if (update.id) drop_stale_.Run(*update.id, hash);
    return *put_file_.First<FileId>(update.id, root, path, NameKey(path), size, modified, hash);
  }

  SpecimenId PutSpecimen(FileId file, const NewSpecimen& specimen) {
    const std::string part = specimen.page == 0 ? "" : std::format("page{}", specimen.page + 1);
    const auto id = *put_specimen_.First<SpecimenId>(
        file, part, specimen.page, specimen.page_size.width, specimen.page_size.height);
    if (!specimen.thumbnail.empty()) put_thumbnail_.Run(id, std::span(specimen.thumbnail));
    return id;
  }

  void PutFields(FileId file, const FileUpdate& update) {
    if (update.id) drop_fields_.Run(file);
    for (const auto& [name, value] : update.fields) {
      const auto [field, is_new] = fields_.try_emplace(name);
      if (is_new) field->second = UseField(connection_, name);
      put_field_.Run(field->second, value, file);
    }
  }

 private:
  Connection& connection_;
  std::map<std::string, std::int64_t> fields_;
  Sql drop_stale_{connection_,
                  "DELETE FROM embeddings WHERE encoder IN (SELECT id FROM encoders) AND specimen "
                  "IN (SELECT s.id FROM files f JOIN specimens s ON s.file = f.id "
                  "WHERE f.id = ? AND f.hash != ?)"};
  Sql put_file_{connection_, "REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, 0) RETURNING id"};
  Sql put_specimen_{connection_,
                    "INSERT INTO specimens (file, part, page, page_width, page_height) "
                    "VALUES (?, ?, ?, ?4, ?5) "
                    "ON CONFLICT DO UPDATE SET page_width = ?4, page_height = ?5 RETURNING id"};
  Sql put_thumbnail_{connection_, "REPLACE INTO thumbnails VALUES (?, ?)"};
  Sql drop_fields_{connection_,
                   "DELETE FROM field_values WHERE edit IS NULL AND field IN (SELECT id FROM "
                   "fields) AND specimen IN (SELECT id FROM specimens WHERE file = ?)"};
  Sql put_field_{connection_,
                 "INSERT OR IGNORE INTO field_values "
                 "SELECT ?, id, ?, NULL FROM specimens WHERE file = ?"};
};

}  // namespace

std::vector<FileRecord> LibraryWriter::Files() const {
  return library_.database().Read([](Connection& connection) {
    Sql row(connection,
            "SELECT id, root, path, size, modified, hash, missing, EXISTS (SELECT 1 FROM "
            "specimens s CROSS JOIN embeddings e ON e.specimen = s.id WHERE s.file = f.id AND "
            "e.encoder = (SELECT encoder FROM state)) FROM files f WHERE root IS NOT NULL");
    std::vector<FileRecord> files;
    while (row.Next()) {
      files.push_back(
          {row.Get<FileId>(0),
           {row.Get<RootId>(1), row.Get<std::string>(2)},
           {row.Get<std::int64_t>(3), row.Get<std::int64_t>(4), row.Get<std::string>(5)},
           row.Get<bool>(6),
           row.Get<bool>(7)});
    }
    return files;
  });
}

void LibraryWriter::Store(std::span<const FileUpdate> updates) {
  if (updates.empty()) return;
  library_.database().Write([&](Connection& connection) {
    NewRows rows(connection);
    FileStatements statements(connection);
    std::vector<float> vectors;
    std::string regions;
    for (const FileUpdate& update : updates) {
      const FileId file = statements.PutFile(update);
      for (const NewSpecimen& specimen : update.specimens) {
        rows.Assign(statements.PutSpecimen(file, specimen));
        const Embedding& embedding = specimen.embedding;
        vectors.insert(vectors.end(), embedding.whole.begin(), embedding.whole.end());
        regions += PackRegions(rows.encoder(), embedding.regions);
      }
      statements.PutFields(file, update);
    }
    rows.Write(library_.folder(), vectors, regions);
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
    rows.Write(library_.folder(), vectors, "");
    return ids;
  });
}

}  // namespace akin
