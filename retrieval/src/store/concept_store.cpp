#include "retrieval/store/concept_store.h"

#include <format>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "store/records.h"

namespace akin {
namespace {

constexpr const char* kBumpRevision = "UPDATE state SET concepts_revision = concepts_revision + 1";

std::string ConceptKey(std::string_view name) {
  constexpr std::size_t kLongestName = 200;
  name = Trim(name);
  if (name.empty() || name.size() > kLongestName || !IsUtf8(name)) {
    throw UsageError(
        std::format("a concept needs a name, in UTF-8, of 1 to {} bytes", kLongestName));
  }
  return FoldCase(name);
}

std::string ExampleKey(const StoredExample& example) {
  std::string key =
      example.specimen ? std::format("#{}", Slot(*example.specimen)) : "=" + NameKey(example.image);
  if (const auto& box = example.region) {
    key += std::format("@{},{},{},{}", box->x, box->y, box->width, box->height);
  }
  return key;
}

std::vector<ConceptSummary> ReadSummaries(Connection& connection) {
  Sql row(connection,
          "SELECT c.id, name, opposite, sum(positive), sum(NOT positive) FROM concepts c "
          "LEFT JOIN examples ON concept = c.id GROUP BY c.id");
  std::vector<ConceptSummary> summaries;
  while (row.Next()) {
    summaries.push_back({row.Get<ConceptId>(0), row.Get<std::string>(1), row.Get<std::string>(2),
                         row.Get<std::size_t>(3), row.Get<std::size_t>(4)});
  }
  return summaries;
}

ConceptSummary Require(Connection& connection, std::string_view name) {
  const std::string key = FoldCase(Trim(name));
  std::vector<std::string> names;
  for (ConceptSummary& summary : ReadSummaries(connection)) {
    if (FoldCase(summary.name) == key) return std::move(summary);
    names.push_back(summary.name);
  }
  throw Error(
      std::format("there is no concept '{}'; this library has: {}", name, ListNames(names)));
}

void Apply(Connection& connection, const ConceptUpdate& update) {
  const auto id =
      Sql(connection,
          "INSERT INTO concepts VALUES (NULL, ?, ?, coalesce(?3, '')) "
          "ON CONFLICT DO UPDATE SET opposite = coalesce(?3, opposite) RETURNING id")
          .First<ConceptId>(Trim(update.name), ConceptKey(update.name), update.opposite);
  Sql remove(connection, "DELETE FROM examples WHERE concept = ? AND key = ?");
  for (const StoredExample& example : update.removed) remove.Run(id, ExampleKey(example));
  Sql put(connection,
          "INSERT INTO examples VALUES (NULL, ?, ?, ?3, ?, ?, ?, ?, ?, ?, "
          "(SELECT encoder FROM state), ?10, ?11) ON CONFLICT DO UPDATE "
          "SET positive = ?3, encoder = excluded.encoder, vector = ?10, picture = ?11");
  for (const StoredExample& example : update.examples) {
    const auto side = [&](double Rect::* member) {
      return example.region ? std::optional((*example.region).*member) : std::nullopt;
    };
    put.Run(id, ExampleKey(example), example.positive, example.image, example.specimen,
            side(&Rect::x), side(&Rect::y), side(&Rect::width), side(&Rect::height),
            std::span(example.vector), std::span(example.picture));
  }
}

}  // namespace

std::vector<ConceptSummary> ListConcepts(const Library& library) {
  return library.database().Read(ReadSummaries);
}

ConceptSummary GetConcept(const Library& library, std::string_view name) {
  return library.database().Read([&](Connection& connection) { return Require(connection, name); });
}

std::vector<StoredExample> ReadExamples(const Library& library, ConceptId id) {
  return library.database().Read([&](Connection& connection) {
    // A specimen goes by the name that it has now.
    Sql row(connection,
            "SELECT r.path, coalesce(f.path, e.image), s.part, e.x, e.y, e.width, e.height, "
            "positive, specimen, picture, iif(encoder = (SELECT encoder FROM state), vector, NULL) "
            "FROM examples e LEFT JOIN specimens s ON s.id = specimen "
            "LEFT JOIN files f ON f.id = s.file LEFT JOIN roots r ON r.id = f.root "
            "WHERE concept = ? ORDER BY e.id");
    std::vector<StoredExample> examples;
    for (row.With(id); row.Next();) {
      examples.push_back(
          {SpecimenName(row.Get<std::string>(0), row.Get<std::string>(1), row.Get<std::string>(2)),
           ReadRect(row, 3), row.Get<bool>(7), row.Optional<SpecimenId>(8), row.Get<std::string>(9),
           row.Floats(10)});
    }
    return examples;
  });
}

void UpdateConcepts(Library& library, std::span<const ConceptUpdate> updates) {
  library.database().Write([&](Connection& connection) {
    for (const ConceptUpdate& update : updates) Apply(connection, update);
    connection.exec(kBumpRevision);
  });
}

void RenameConcept(Library& library, std::string_view name, std::string_view new_name) {
  library.database().Write([&](Connection& connection) {
    if (Sql(connection, "UPDATE OR IGNORE concepts SET name = ?, key = ? WHERE id = ?")
            .Run(Trim(new_name), ConceptKey(new_name), Require(connection, name).id) == 0) {
      throw Error(std::format("there is a concept '{}' already; choose another name", new_name));
    }
    connection.exec(kBumpRevision);
  });
}

void RemoveConcept(Library& library, std::string_view name) {
  library.database().Write([&](Connection& connection) {
    const ConceptId id = Require(connection, name).id;
    Sql(connection, "DELETE FROM examples WHERE concept = ?").Run(id);
    Sql(connection, "DELETE FROM concepts WHERE id = ?").Run(id);
    connection.exec(kBumpRevision);
  });
}

}  // namespace akin
