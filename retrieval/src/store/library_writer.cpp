// LibraryWriter: the lock, the encoder and the roots. Files and vectors are in store_files.cpp.

#include "retrieval/store/library_writer.h"

#include <sqlite3.h>

#include <algorithm>
#include <format>
#include <map>

#include "retrieval/base/error.h"
#include "retrieval/base/folder_set.h"
#include "retrieval/base/text.h"
#include "store/vector_files.h"

namespace akin {

namespace fs = std::filesystem;

namespace {

// In one pass over the files, however many roots lie inside.
void AbsorbInnerRoots(Connection& connection, const Root& outer) {
  const std::string start = (outer.path / "").generic_string();
  std::map<RootId, std::string> prefixes;
  Sql inner(connection, "SELECT id, path FROM roots WHERE path > ? AND path < ?");
  // '0' is the character after '/'.
  for (inner.With(start, start.substr(0, start.size() - 1) + '0'); inner.Next();) {
    prefixes[inner.Get<RootId>(0)] = inner.Get<std::string>(1).substr(start.size());
  }
  if (prefixes.empty()) return;
  connection.exec("CREATE TEMP TABLE absorbed (id INTEGER PRIMARY KEY, prefix, prefix_key)");
  Sql note(connection, "INSERT INTO absorbed VALUES (?, ?, ?)");
  for (const auto& [id, prefix] : prefixes) note.Run(id, prefix, NameKey(prefix));
  Sql(connection,
      "UPDATE files SET (root, path, key) = (SELECT ?, rtrim(prefix || '/' || path, '/'), "
      "rtrim(prefix_key || '/' || key, '/') FROM absorbed WHERE absorbed.id = root) "
      "WHERE root IN (SELECT id FROM absorbed)")
      .Run(outer.id);
  connection.exec("DELETE FROM roots WHERE id IN (SELECT id FROM absorbed); DROP TABLE absorbed");
}

}  // namespace

// An exclusive transaction on an empty database: the system ends it when its process dies.
struct LibraryWriter::Lock {
  Connection connection;
};

LibraryWriter::LibraryWriter(Library& library) : library_(library) {
  try {
    lock_ = std::make_unique<Lock>(Connection((library.folder() / "writer.lock").string(),
                                              SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                              /*aBusyTimeoutMs=*/250));
    lock_->connection.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() != SQLITE_BUSY) ThrowCannotWrite(library.folder(), error.what());
    throw FileError(library.folder(),
                    "another Akin is indexing this library; wait for it to finish, or stop it, and "
                    "run this again (searching works meanwhile)");
  }
}

LibraryWriter::~LibraryWriter() = default;

void LibraryWriter::UseEncoder(const EncoderInfo& encoder, bool replace) {
  library_.database().Write([&](Connection& connection) {
    const auto active = ActiveEncoder(connection);
    const std::string difference = active ? EncoderDifference(active->info, encoder) : "none yet";
    if (difference.empty() && active->info.name == encoder.name) return;
    if (!difference.empty() && active && !replace &&
        Sql(connection, "SELECT 1 FROM embeddings WHERE encoder = ?").First<int>(active->id)) {
      throw FileError(library_.folder(),
                      std::format("the library holds vectors from {}, which do not compare with "
                                  "those from {} ({}); use another --library, or embed every "
                                  "image again with `akin index --replace`",
                                  active->info.name, encoder.name, difference));
    }
    const auto known = ReadEncoders(connection);
    const auto same = std::ranges::find_if(known, [&](const EncoderRecord& other) {
      return EncoderDifference(other.info, encoder).empty();
    });
    const Margin& margin = encoder.margin;
    const auto id =
        Sql(connection,
            "INSERT INTO encoders VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) "
            "ON CONFLICT DO UPDATE SET name = excluded.name RETURNING id")
            .First<EncoderId>(same == known.end() ? std::nullopt : std::optional(same->id),
                              encoder.name, encoder.weights_hash, encoder.preprocessing,
                              encoder.dimension, encoder.patches, margin.top, margin.right,
                              margin.bottom, margin.left);
    Sql(connection, "UPDATE state SET encoder = ?, specimens_revision = specimens_revision + 1")
        .Run(id);
  });
}

Root LibraryWriter::AddRoot(const fs::path& folder) {
  return library_.database().Write([&](Connection& connection) {
    if (const auto known = RootHolding(connection, folder)) return *known;
    const auto id = *Sql(connection, "INSERT INTO roots (path) VALUES (?) RETURNING id")
                         .First<RootId>(folder.generic_string());
    AbsorbInnerRoots(connection, {id, folder});
    return Root{id, folder};
  });
}

void LibraryWriter::MoveRoot(RootId root, const fs::path& folder) {
  library_.database().Write([&](Connection& connection) {
    for (const Root& other : ReadRoots(connection)) {
      if (other.id != root && (PathWithin(other.path, folder) || PathWithin(folder, other.path))) {
        throw FileError(folder, std::format("overlaps {}, which the library already holds; run "
                                            "`akin index` on it, which finds moved files",
                                            other.path.string()));
      }
    }
    Sql(connection, "UPDATE roots SET path = ? WHERE id = ?").Run(folder.generic_string(), root);
    connection.exec("UPDATE state SET specimens_revision = specimens_revision + 1");
  });
}

void LibraryWriter::RetireRoot(RootId root, RootId heir) {
  library_.database().Write([&](Connection& connection) {
    Sql(connection, "UPDATE files SET root = ? WHERE root = ?").Run(heir, root);
    Sql(connection, "DELETE FROM roots WHERE id = ?").Run(root);
    connection.exec("UPDATE state SET specimens_revision = specimens_revision + 1");
  });
}

void LibraryWriter::RecordSkipped(std::span<const fs::path> folders,
                                  std::span<const SkippedFile> skipped) {
  const std::vector<SkippedFile> earlier = library_.Skipped();
  const FolderSet replaced(std::vector(folders.begin(), folders.end()));
  library_.database().Write([&](Connection& connection) {
    Sql remove(connection, "DELETE FROM skipped WHERE path = ?");
    for (const SkippedFile& file : earlier) {
      if (replaced.HolderOf(file.path.generic_string())) remove.Run(file.path.string());
    }
    Sql insert(connection, "REPLACE INTO skipped VALUES (?, ?)");
    for (const SkippedFile& file : skipped) insert.Run(file.path.string(), file.cause);
  });
}

std::size_t LibraryWriter::BytesPerImage() const {
  constexpr std::size_t kDatabaseRows = 300;
  const EncoderInfo encoder = library_.encoder().value_or(EncoderInfo{});
  return VectorRowBytes(encoder) + RegionRowBytes(encoder) + kDatabaseRows;
}

}  // namespace akin
