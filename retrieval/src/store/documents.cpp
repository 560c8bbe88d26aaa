#include "retrieval/store/documents.h"

#include "store/database.h"

namespace akin {

std::vector<std::string> DocumentNames(const Library& library, std::string_view kind) {
  return library.database().Read([&](Connection& connection) {
    std::vector<std::string> names;
    Sql row(connection, "SELECT name FROM documents WHERE kind = ? ORDER BY name COLLATE NOCASE");
    for (row.With(kind); row.Next();) names.push_back(row.Get<std::string>(0));
    return names;
  });
}

std::optional<std::string> ReadDocument(const Library& library, std::string_view kind,
                                        std::string_view name) {
  return library.database().Read([&](Connection& connection) {
    return Sql(connection, "SELECT body FROM documents WHERE kind = ? AND name = ?")
        .First<std::string>(kind, name);
  });
}

void WriteDocument(Library& library, std::string_view kind, std::string_view name,
                   std::string_view body) {
  library.database().Write([&](Connection& connection) {
    Sql(connection, "REPLACE INTO documents VALUES (?, ?, ?)").Run(kind, name, body);
  });
}

bool RemoveDocument(Library& library, std::string_view kind, std::string_view name) {
  return library.database().Write([&](Connection& connection) {
    return Sql(connection, "DELETE FROM documents WHERE kind = ? AND name = ?").Run(kind, name) > 0;
  });
}

}  // namespace akin
