#include "retrieval/store/fields.h"

#include <algorithm>
#include <format>
#include <unordered_map>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/store/columns.h"
#include "store/records.h"

namespace akin {
namespace {

std::vector<std::string> ReadFieldNames(Connection& connection) {
  std::vector<std::string> names;
  Sql row(connection,
          "SELECT name FROM fields WHERE EXISTS (SELECT 1 FROM field_values "
          "WHERE field = id AND value != '') ORDER BY id");
  while (row.Next()) names.push_back(row.Get<std::string>(0));
  return names;
}

void SetCode(Column& column, SpecimenId specimen, std::size_t code) {
  if (Slot(specimen) >= column.codes.size()) column.codes.resize(Slot(specimen) + 1);
  column.codes[Slot(specimen)] = static_cast<std::uint32_t>(code);
}

using Codes = std::unordered_map<std::string, std::size_t>;

void SetValue(Column& column, Codes& code_of, SpecimenId specimen, std::string value) {
  const auto [entry, is_new] = code_of.try_emplace(std::move(value), code_of.size());
  if (is_new) column.values.push_back(entry->first);
  SetCode(column, specimen, entry->second);
}

Column ReadSome(Connection& connection, const std::string& name,
                std::span<const SpecimenId> specimens) {
  Column column{.name = name};
  Sql select(connection,
             "SELECT value FROM field_values "
             "WHERE field = (SELECT id FROM fields WHERE key = ?) AND specimen = ?");
  const std::string key = FoldCase(name);
  Codes code_of{{"", 0}};
  for (const SpecimenId specimen : specimens) {
    SetValue(column, code_of, specimen, select.First<std::string>(key, specimen).value_or(""));
  }
  return column;
}

Column ReadPaths(Connection& connection) {
  Column column{.name = "path"};
  Sql row(connection,
          "SELECT s.id, r.path, f.path, s.part FROM specimens s JOIN files f ON f.id = s.file "
          "LEFT JOIN roots r ON r.id = f.root "
          // A file that another was moved over has lost its name.
          "WHERE NOT (f.missing AND EXISTS (SELECT 1 FROM files o WHERE o.key = f.key AND "
          "o.root = f.root AND o.path = f.path AND NOT o.missing)) "
          // A retired part is listed only for the sake of its labels.
          "AND (s.x ISNULL OR s.page_width NOTNULL OR EXISTS (SELECT 1 FROM fields d CROSS JOIN "
          "field_values ON field = d.id AND specimen = s.id WHERE edit NOTNULL AND value != ''))");
  while (row.Next()) {
    SetCode(column, row.Get<SpecimenId>(0), column.values.size());
    column.values.push_back(
        SpecimenName(row.Get<std::string>(1), row.Get<std::string>(2), row.Get<std::string>(3)));
  }
  return column;
}

}  // namespace

std::vector<std::string> FieldNames(const Library& library) {
  return library.database().Read(ReadFieldNames);
}

std::optional<std::string> FindField(const Library& library, std::string_view name) {
  const std::vector<std::string> names = FieldNames(library);
  const auto found = std::ranges::find(names, FoldCase(name), FoldCase);
  return found == names.end() ? std::nullopt : std::optional(*found);
}

Column ReadColumn(const Library& library, std::string_view field) {
  const std::string key = FoldCase(Trim(field));
  return library.database().Read([&](Connection& connection) {
    if (key == "path") return ReadPaths(connection);
    Sql found(connection, "SELECT id, name FROM fields WHERE key = ?");
    if (!found.With(key).Next()) {
      throw Error(std::format("there is no field '{}'; this library has: {}", field,
                              ListNames(ReadFieldNames(connection))));
    }
    Column column{.name = found.Get<std::string>(1)};
    Codes code_of{{"", 0}};
    Sql row(connection, "SELECT specimen, value FROM field_values WHERE field = ?");
    for (row.With(found.Get<std::int64_t>(0)); row.Next();) {
      SetValue(column, code_of, row.Get<SpecimenId>(0), row.Get<std::string>(1));
    }
    return column;
  });
}

std::vector<Column> ReadColumns(const Library& library, std::span<const SpecimenId> specimens) {
  // Seeking a value costs about as much as reading this many in order.
  constexpr std::size_t kSeek = 8;
  const std::size_t all = library.database().Read(LastSlot);
  std::vector<Column> columns;
  for (const std::string& name : FieldNames(library)) {
    const auto seek = [&](Connection& connection) { return ReadSome(connection, name, specimens); };
    columns.push_back(specimens.size() * kSeek < all ? library.database().Read(seek)
                                                     : ReadColumn(library, name));
  }
  return columns;
}

std::vector<FieldValue> ReadFields(const Library& library, SpecimenId specimen) {
  return library.database().Read([&](Connection& connection) {
    Sql row(connection,
            "SELECT f.name, v.value, e.author, e.time, coalesce(e.source, 'path'), r.value "
            "FROM fields f CROSS JOIN field_values v ON v.field = f.id "
            "LEFT JOIN edits e ON e.id = v.edit LEFT JOIN replaced_values r "
            "ON r.edit = v.edit AND r.field = v.field AND r.specimen = v.specimen "
            "WHERE v.specimen = ? AND v.value != '' ORDER BY f.id");
    std::vector<FieldValue> values;
    for (row.With(specimen); row.Next();) {
      values.push_back({row.Get<std::string>(0), row.Get<std::string>(1), row.Get<std::string>(2),
                        row.Get<std::int64_t>(3), row.Get<std::string>(4),
                        row.Get<std::string>(5)});
    }
    return values;
  });
}

}  // namespace akin
