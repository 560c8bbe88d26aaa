#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "published/postgres.h"
#include "retrieval/published/publication.h"

// What a server holds, which docs/postgresql.md describes. Users' text is only ever a value: tables
// are named after the edition's number.

namespace akin {

// Format 1 has the same tables, but no rows of values, and a graph for an index. That misses most
// of some refined searches' results, so its partitions are scanned.
inline constexpr int kPublicationFormat = 2;

inline constexpr const char* kPublicationsTable = R"sql(
CREATE TABLE IF NOT EXISTS akin_publications (
  name text PRIMARY KEY, format int NOT NULL, edition bigint NOT NULL,
  part int NOT NULL, parts int NOT NULL, images bigint NOT NULL, indexed bool NOT NULL,
  model text NOT NULL, weights_hash text NOT NULL, preprocessing text NOT NULL,
  arithmetic text NOT NULL, dimension int NOT NULL, patches int NOT NULL, margin bytea NOT NULL)
)sql";

// With the edition and the dimension. `vector` and `segments` are in their spaces.
inline constexpr const char* kEditionTables = R"sql(
CREATE TABLE akin_{0}_images (
  id bigint NOT NULL, name text NOT NULL, key text NOT NULL, fields text[] NOT NULL,
  vector vector({1}) NOT NULL, segments halfvec({1})[] NOT NULL,
  stored bytea NOT NULL, stored_segments bytea NOT NULL);
ALTER TABLE akin_{0}_images ALTER name SET STORAGE MAIN, ALTER key SET STORAGE MAIN,
  ALTER fields SET STORAGE MAIN, ALTER vector SET STORAGE MAIN, ALTER segments SET STORAGE EXTERNAL,
  ALTER stored SET STORAGE EXTERNAL, ALTER stored_segments SET STORAGE EXTERNAL;
CREATE TABLE akin_{0}_rows (kind text NOT NULL, place int NOT NULL, name text NOT NULL,
  floats bytea NOT NULL)
)sql";

// The kinds of akin_N_rows. A field's place is its index in `fields`.
inline constexpr const char* kSpaceRows = "space";
inline constexpr const char* kSampleRows = "sample";
inline constexpr const char* kConceptRows = "concept";  // Its direction, midpoint and spread.
inline constexpr const char* kFieldRows = "field";
// A field's values in the library, each ending in a zero byte, in pieces that are named by the
// number of their first.
inline constexpr const char* kValueRows = "values";

// A refined search reads at least this many of a partition's images, so a smaller one needs no
// index.
inline constexpr std::size_t kFewestRead = 20'000;

// Into how many lists its index divides a partition. Publications depend on this.
std::size_t ListsFor(std::size_t images);

// Whether the server has a table of publications at all.
bool HasPublications(Server& server);

std::string IdsLiteral(std::span<const SpecimenId> ids);
SpecimenId IdOf(const ServerRows& rows, int row);  // From its first cell.

// The `stored` and `stored_segments` cells, and back.
std::string PackImage(const PublishedImage& image);
std::string PackSegments(const Regions& regions);
void UnpackImage(std::string_view cell, int dimension, PublishedImage& image);
Regions UnpackSegments(std::string_view cell, int dimension);

template <typename T>
std::vector<T> ValuesOf(std::string_view bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
  return values;
}

}  // namespace akin
