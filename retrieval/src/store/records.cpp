#include "store/records.h"

#include <algorithm>
#include <format>

#include "retrieval/base/error.h"
#include "retrieval/base/folder_set.h"
#include "retrieval/base/text.h"

namespace akin {

std::vector<EncoderRecord> ReadEncoders(Connection& connection) {
  Sql row(connection,
          "SELECT id, name, weights_hash, preprocessing, dimension, patches, margin_top, "
          "margin_right, margin_bottom, margin_left, row_count FROM encoders");
  std::vector<EncoderRecord> encoders;
  while (row.Next()) {
    const Margin margin{row.Get<double>(6), row.Get<double>(7), row.Get<double>(8),
                        row.Get<double>(9)};
    encoders.push_back({row.Get<EncoderId>(0),
                        {row.Get<std::string>(1), row.Get<std::string>(2), row.Get<std::string>(3),
                         row.Get<int>(4), row.Get<int>(5), margin},
                        row.Get<std::size_t>(10)});
  }
  return encoders;
}

std::optional<EncoderRecord> ActiveEncoder(Connection& connection) {
  const auto active = Sql(connection, "SELECT encoder FROM state").First<EncoderId>();
  for (EncoderRecord& encoder : ReadEncoders(connection)) {
    if (encoder.id == active) return std::move(encoder);
  }
  return std::nullopt;
}

std::vector<Root> ReadRoots(Connection& connection) {
  std::vector<Root> roots;
  for (Sql row(connection, "SELECT id, path FROM roots ORDER BY id"); row.Next();) {
    roots.push_back({row.Get<RootId>(0), row.Get<std::string>(1)});
  }
  return roots;
}

std::optional<Root> RootHolding(Connection& connection, std::filesystem::path path) {
  Sql select(connection, "SELECT id FROM roots WHERE path = ?");
  for (;; path = path.parent_path()) {
    if (const auto id = select.First<RootId>(path.generic_string())) return Root{*id, path};
    if (!path.has_relative_path()) return std::nullopt;
  }
}

std::size_t LastSlot(Connection& connection) {
  return Sql(connection, "SELECT max(id) FROM specimens").First<std::size_t>().value_or(0);
}

Revision ReadRevision(Connection& connection) {
  Sql row(connection, "SELECT specimens_revision, fields_revision, concepts_revision FROM state");
  row.Next();
  return {row.Get<std::int64_t>(0), row.Get<std::int64_t>(1), row.Get<std::int64_t>(2)};
}

std::string EncoderDifference(const EncoderInfo& a, const EncoderInfo& b) {
  if (a.dimension != b.dimension) {
    return std::format("{} dimensions against {}", a.dimension, b.dimension);
  }
  if (a.weights_hash != b.weights_hash) return "other weights";
  if (a.weights_hash.empty() && a.name != b.name) return "another model";
  if (a.preprocessing != b.preprocessing) return "other preprocessing";
  if (a.margin != b.margin) return "another margin";
  return a.patches == b.patches ? "" : "another choice of regions";
}

std::optional<Rect> ReadRect(const Sql& row, int first_column) {
  const auto x = row.Optional<double>(first_column);
  if (!x) return std::nullopt;
  return Rect{*x, row.Get<double>(first_column + 1), row.Get<double>(first_column + 2),
              row.Get<double>(first_column + 3)};
}

std::string SpecimenName(std::string_view root, std::string_view path, std::string_view part) {
  std::string name = JoinWithin(root, path);
  if (!part.empty()) name.append("#").append(part);
  return name;
}

std::int64_t UseField(Connection& connection, std::string_view name) {
  name = Trim(name);
  const std::string key = FoldCase(name);
  if (key.empty()) throw UsageError("a field needs a name");
  if (key == "path") throw UsageError("'path' names the image itself; call the field otherwise");
  Sql(connection, "INSERT OR IGNORE INTO fields (name, key) VALUES (?, ?)").Run(name, key);
  return *Sql(connection, "SELECT id FROM fields WHERE key = ?").First<std::int64_t>(key);
}

std::string ListNames(const std::vector<std::string>& names) {
  constexpr std::size_t kMost = 20;
  std::string list = names.empty() ? "none" : "";
  for (std::size_t i = 0; i < std::min(names.size(), kMost); ++i) {
    list.append(i == 0 ? "" : ", ").append(names[i]);
  }
  return names.size() > kMost ? list + " and more" : list;
}

}  // namespace akin
