#include "store/edits.h"

#include <glib.h>

#include <algorithm>
#include <format>
#include <set>

#include "store/records.h"
#include "store/schema.h"

namespace akin {
namespace {

using NewValue = std::pair<SpecimenId, std::string>;

// A field's values, asked for in rising order. Near ones are stepped to, and far ones sought.
class PresentValues {
 public:
  PresentValues(Connection& connection, std::int64_t field)
      : field_(field),
        rows_(connection,
              "SELECT specimen, value, edit FROM field_values WHERE field = ? AND specimen >= ? "
              "ORDER BY specimen") {}

  bool MoveTo(SpecimenId specimen) {
    constexpr std::size_t kNear = 8;
    if (at_ != kEnd && (at_ == 0 || at_ + kNear < Slot(specimen))) {
      rows_.With(field_, specimen);
      Step();
    }
    while (at_ < Slot(specimen)) Step();
    return at_ == Slot(specimen);
  }

  std::string value() const { return rows_.Get<std::string>(1); }
  std::optional<EditId> edit() const { return rows_.Optional<EditId>(2); }

 private:
  static constexpr std::size_t kEnd = SIZE_MAX;

  void Step() { at_ = rows_.Next() ? rows_.Get<std::size_t>(0) : kEnd; }

  std::int64_t field_;
  Sql rows_;
  std::size_t at_ = 0;
};

struct Difference {
  const NewValue* now;
  std::string before;
  std::optional<EditId> before_edit;
};

// By specimen, and only the last of several for one.
std::vector<const NewValue*> InOrder(const FieldChange& change) {
  std::vector<const NewValue*> values;
  values.reserve(change.values.size());
  for (const NewValue& value : change.values) values.push_back(&value);
  const auto specimen = [](const NewValue* value) { return value->first; };
  if (!std::ranges::is_sorted(values, {}, specimen)) std::ranges::stable_sort(values, {}, specimen);
  const auto kept = std::unique(values.rbegin(), values.rend(),
                                [](auto* a, auto* b) { return a->first == b->first; });
  values.erase(values.begin(), kept.base());
  return values;
}

// Runs `verb VALUES row, row, …` over the items: one statement for many takes a third of the time.
// `bind(statement, index, item)` gives a row's parameters, which are its question marks.
template <typename Bind>
void InsertAll(Connection& connection, std::string_view verb, const std::string& row,
               std::span<const Difference> items, const Bind& bind) {
  constexpr std::size_t kBatch = 100;
  const int width = static_cast<int>(std::ranges::count(row, '?'));
  for (const std::size_t size : {kBatch, items.size() % kBatch}) {
    if (size == 0 || size > items.size()) continue;
    std::string text = std::format("{} VALUES {}", verb, row);
    for (std::size_t i = 1; i < size; ++i) text += "," + row;
    SQLite::Statement statement(connection, text);
    for (; items.size() >= size; items = items.subspan(size)) {
      for (std::size_t i = 0; i < size; ++i) bind(statement, i * width + 1, items[i]);
      statement.exec();
      statement.reset();
    }
  }
}

void WriteDifferences(Connection& connection, EditId edit, std::int64_t field,
                      std::span<const Difference> differences) {
  const auto number = [](auto id) { return static_cast<std::int64_t>(id); };
  InsertAll(connection, "INSERT OR IGNORE INTO replaced_values",
            std::format("({}, {}, ?, ?, ?)", number(edit), field), differences,
            [&](SQLite::Statement& row, int at, const Difference& item) {
              row.bind(at, number(item.now->first));
              row.bindNoCopy(at + 1, item.before);
              item.before_edit ? row.bind(at + 2, number(*item.before_edit)) : row.bind(at + 2);
            });
  InsertAll(connection, "REPLACE INTO field_values",
            std::format("({}, ?, ?, {})", field, number(edit)), differences,
            [&](SQLite::Statement& row, int at, const Difference& item) {
              row.bind(at, number(item.now->first));
              row.bindNoCopy(at + 1, item.now->second);
            });
}

std::set<std::optional<EditId>> EditsFrom(Connection& connection, std::string_view source) {
  std::set<std::optional<EditId>> edits;
  if (source.empty()) return edits;
  Sql row(connection, "SELECT id FROM edits WHERE source = ?");
  for (row.With(source); row.Next();) edits.insert(row.Get<EditId>(0));
  return edits;
}

void RaiseRevision(Connection& connection, EditId edit) {
  connection.exec(kEditRevisions);
  connection.exec("UPDATE state SET fields_revision = fields_revision + 1");
  Sql(connection, "REPLACE INTO edit_revisions SELECT fields_revision, ? FROM state").Run(edit);
}

enum class Direction { kUndo, kRedo };

// Trades the values that an edit holds aside for the present ones, which serves both ways. To undo,
// the present value must be the edit's own; to redo, it must be older than the edit.
std::size_t TradeValues(Connection& connection, EditId edit, Direction direction) {
  connection.exec("CREATE TEMP TABLE trade (field, specimen, now, now_edit, aside, aside_edit)");
  const std::size_t count =
      Sql(connection,
          "INSERT INTO trade SELECT field, specimen, coalesce(v.value, ''), v.edit, r.value, "
          "r.value_edit FROM replaced_values r LEFT JOIN field_values v USING (field, specimen) "
          "WHERE r.edit = ?1 AND iif(?2, v.edit IS ?1, "
          "r.value_edit IS ?1 AND coalesce(v.edit, 0) < ?1)")
          .Run(edit, direction == Direction::kUndo);
  Sql(connection,
      "REPLACE INTO replaced_values SELECT ?, field, specimen, now, now_edit FROM trade")
      .Run(edit);
  // Where there was no value, no row stays for every later reading of the field to pass over.
  connection.exec(
      "REPLACE INTO field_values SELECT field, specimen, aside, aside_edit FROM trade "
      "WHERE aside != '' OR aside_edit NOTNULL;"
      "DELETE FROM field_values WHERE (field, specimen) IN (SELECT field, specimen FROM trade "
      "WHERE aside = '' AND aside_edit ISNULL);"
      "DROP TABLE trade");
  RaiseRevision(connection, edit);
  return count;
}

// Rows are never overwritten, so an imported vector's predecessor is still on the disk.
std::size_t TradeVectors(Connection& connection, EditId edit, Direction direction) {
  const bool undo = direction == Direction::kUndo;
  const auto moves = [&](const char* to) {
    return std::format(
        "FROM replaced_vectors r LEFT JOIN embeddings e USING (encoder, specimen) "
        "WHERE r.edit = ? AND e.row IS r.{} AND r.{} {}",
        undo ? "new_row" : "old_row", undo ? "old_row" : "new_row", to);
  };
  const std::string replace = std::format("REPLACE INTO embeddings SELECT encoder, specimen, {} {}",
                                          undo ? "old_row" : "new_row", moves("NOTNULL"));
  const std::string remove =
      "DELETE FROM embeddings WHERE (encoder, specimen) IN (SELECT encoder, specimen " +
      moves("ISNULL") + ")";
  const std::size_t count =
      Sql(connection, replace.c_str()).Run(edit) + Sql(connection, remove.c_str()).Run(edit);
  if (count == 0) return 0;
  connection.exec("UPDATE state SET specimens_revision = specimens_revision + 1");
  // They count towards the next fit of the space, as new rows do.
  Sql(connection, "UPDATE spaces SET row_count = max(0, row_count - ?)").Run(count);
  return count;
}

std::size_t Trade(Library& library, EditId edit, Direction direction) {
  return library.database().Write([&](Connection& connection) {
    return TradeValues(connection, edit, direction) + TradeVectors(connection, edit, direction);
  });
}

}  // namespace

EditId BeginEdit(Connection& connection, std::string_view source) {
  return *Sql(connection, "INSERT INTO edits VALUES (NULL, ?, unixepoch(), ?) RETURNING id")
              .First<EditId>(g_get_user_name(), source);
}

AppliedImport WriteChanges(Connection& connection, EditId edit,
                           std::span<const FieldChange> changes, std::string_view protected_source,
                           Corrections corrections) {
  AppliedImport applied{{edit}};
  const auto personal = EditsFrom(connection, protected_source);
  for (const FieldChange& change : changes) {
    if (change.values.empty()) continue;
    const std::int64_t field = UseField(connection, change.field);
    std::vector<Difference> differences;
    std::optional<PresentValues> present(std::in_place, connection, field);
    for (const NewValue* value : InOrder(change)) {
      Difference difference{value};
      if (present->MoveTo(value->first)) difference = {value, present->value(), present->edit()};
      if (difference.before == value->second) continue;
      if (personal.contains(difference.before_edit)) {
        applied.corrections.push_back(
            {value->first, change.field, difference.before, value->second});
        if (corrections == Corrections::kKeep) continue;
      }
      if (!difference.before.empty()) ++applied.replaced;
      differences.push_back(std::move(difference));
    }
    present.reset();  // An open cursor would slow every write to its table.
    WriteDifferences(connection, edit, field, differences);
    applied.edit.changed += differences.size();
  }
  if (corrections == Corrections::kKeep) applied.edit.kept = applied.corrections.size();
  RaiseRevision(connection, edit);
  return applied;
}

Edit ApplyEdit(Library& library, std::string_view source, std::span<const FieldChange> changes,
               std::string_view protected_source) {
  return library.database().Write([&](Connection& connection) {
    return WriteChanges(connection, BeginEdit(connection, source), changes, protected_source,
                        Corrections::kKeep)
        .edit;
  });
}

std::size_t UndoEdit(Library& library, EditId edit) {
  return Trade(library, edit, Direction::kUndo);
}

std::size_t RedoEdit(Library& library, EditId edit) {
  return Trade(library, edit, Direction::kRedo);
}

}  // namespace akin
