#include "retrieval/store/column_state.h"

#include <unordered_map>

#include "retrieval/base/text.h"
#include "store/records.h"

namespace akin {
namespace {

using Values = std::vector<std::pair<SpecimenId, std::string>>;

bool OnlyEditsBetween(Connection& connection, const Revision& before, const Revision& now) {
  return before.specimens == now.specimens && connection.tableExists("edit_revisions") &&
         Sql(connection, "SELECT count(*) FROM edit_revisions WHERE fields_revision > ?")
                 .First<std::int64_t>(before.fields) == now.fields - before.fields;
}

// Such a part has a path only while it has a label.
bool EditedRetiredPart(Connection& connection, const Revision& since) {
  return Sql(connection,
             "SELECT 1 FROM edit_revisions e CROSS JOIN replaced_values r ON r.edit = e.edit "
             "CROSS JOIN specimens s ON s.id = r.specimen "
             "WHERE e.fields_revision > ? AND s.x NOTNULL AND s.page_width ISNULL")
      .With(since.fields)
      .Next();
}

Values EditedValues(Connection& connection, const std::string& key, const Revision& since) {
  Sql row(connection,
          "SELECT r.specimen, coalesce(v.value, '') FROM fields f CROSS JOIN edit_revisions e "
          "CROSS JOIN replaced_values r ON r.edit = e.edit AND r.field = f.id "
          "LEFT JOIN field_values v ON v.field = f.id AND v.specimen = r.specimen "
          "WHERE f.key = ? AND e.fields_revision > ?");
  Values values;
  for (row.With(key, since.fields); row.Next();) {
    values.emplace_back(row.Get<SpecimenId>(0), row.Get<std::string>(1));
  }
  return values;
}

Column Patched(const Column& before, const Values& edited) {
  std::vector<std::string_view> values(before.values.begin(), before.values.end());
  std::unordered_map<std::string_view, std::uint32_t> code_of;
  for (const auto& [specimen, value] : edited) {
    if (code_of.try_emplace(value, values.size()).second) values.push_back(value);
  }
  for (std::uint32_t code = 0; code < before.values.size(); ++code) {
    if (const auto old = code_of.find(values[code]); old != code_of.end()) old->second = code;
  }
  Column column{.name = before.name, .codes = before.codes};
  for (const auto& [specimen, value] : edited) {
    if (Slot(specimen) >= column.codes.size()) column.codes.resize(Slot(specimen) + 1);
    column.codes[Slot(specimen)] = code_of[value];
  }
  // As ReadColumn numbers them: by first use, and without those that no specimen has any more.
  std::vector<std::uint32_t> renumbered(values.size());
  for (std::uint32_t& code : column.codes) {
    if (renumbered[code] == 0 && code != 0) {
      renumbered[code] = static_cast<std::uint32_t>(column.values.size());
      column.values.emplace_back(values[code]);
    }
    code = renumbered[code];
  }
  return column;
}

}  // namespace

ColumnState FollowColumn(const Library& library, std::string_view field,
                         const ColumnState& earlier) {
  const std::string key = FoldCase(Trim(field));
  ColumnState state;
  library.database().Read([&](Connection& connection) {
    state.revision = ReadRevision(connection);
    if (!earlier.column) return;
    if (earlier.revision == state.revision) {
      state.column = earlier.column;
      return;
    }
    if (!OnlyEditsBetween(connection, earlier.revision, state.revision)) return;
    if (key == "path" && EditedRetiredPart(connection, earlier.revision)) return;
    const Values edited = EditedValues(connection, key, earlier.revision);
    state.column = edited.empty()
                       ? earlier.column
                       : std::make_shared<const Column>(Patched(*earlier.column, edited));
  });
  if (!state.column) state.column = std::make_shared<const Column>(ReadColumn(library, field));
  return state;
}

bool PlainlyExceeds(const Library& library, std::string_view field, std::size_t most) {
  return library.database().Read([&](Connection& connection) {
    return Sql(connection,
               "SELECT count(DISTINCT value) FROM (SELECT value FROM field_values "
               "WHERE field = (SELECT id FROM fields WHERE key = ?) AND value != '' LIMIT ?)")
               .First<std::size_t>(FoldCase(Trim(field)), 2 * most) > most;
  });
}

}  // namespace akin
