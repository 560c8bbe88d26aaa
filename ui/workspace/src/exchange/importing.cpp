#include "workspace/importing.h"

#include <algorithm>
#include <format>
#include <unordered_map>

#include "exchange/path_matcher.h"
#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/text.h"
#include "retrieval/search/collection.h"
#include "retrieval/table/csv.h"
#include "retrieval/table/npy.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostDimensions = 4096;

// `specimens` has an entry for each row. Rows for one image may repeat, but not disagree.
std::vector<FieldChange> ChangesFrom(const fs::path& file, Table& table,
                                     std::span<const std::optional<SpecimenId>> specimens) {
  std::unordered_map<SpecimenId, const Table::Row*> earlier;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (!specimens[i]) continue;
    Table::Row& row = table.rows[i];
    const Table::Row* before = std::exchange(earlier[*specimens[i]], &row);
    for (std::size_t column = 0; before != nullptr && column < row.cells.size(); ++column) {
      const std::string& old = before->cells[column];
      if (row.cells[column].empty()) row.cells[column] = old;
      if (column == table.key || old.empty() || old == row.cells[column]) continue;
      throw FileError(
          file, std::format("lines {} and {} give {} two values for '{}'; keep one", before->line,
                            row.line, row.cells[table.key], table.header[column]));
    }
  }
  std::vector<FieldChange> changes;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    if (column == table.key) continue;
    FieldChange& change = changes.emplace_back(table.header[column]);
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
      std::string& cell = table.rows[i].cells[column];
      if (specimens[i] && !cell.empty()) change.values.emplace_back(*specimens[i], std::move(cell));
    }
  }
  return changes;
}

Edit Commit(Library& library, const fs::path& file, std::span<const FieldChange> changes) {
  return ApplyEdit(library, "table " + Printable(fs::absolute(file).string()), changes,
                   kWindowSource);
}

std::vector<std::string> PathCells(const Table& table) {
  std::vector<std::string> cells;
  cells.reserve(table.rows.size());
  for (const Table::Row& row : table.rows) cells.push_back(row.cells[table.key]);
  return cells;
}

void RequireDistinctNames(const fs::path& file, const Table& table) {
  std::unordered_map<std::string_view, std::size_t> line_of;
  for (const Table::Row& row : table.rows) {
    const std::string& name = row.cells[table.key];
    if (name.empty())
      throw FileError(file, std::format("line {} has no path; name every row", row.line));
    if (const auto [first, is_new] = line_of.try_emplace(name, row.line); !is_new) {
      throw FileError(file, std::format("lines {} and {} are both named {}; give each its own path",
                                        first->second, row.line, name));
    }
  }
}

NpyMatrix ReadVectors(const fs::path& file, const MappedFile& bytes) {
  try {
    NpyMatrix matrix(bytes.text());
    if (matrix.rows() == 0) throw Error("holds no vectors");
    if (matrix.columns() > kMostDimensions) {
      throw Error(std::format("has {} dimensions; reduce them to {} or fewer", matrix.columns(),
                              kMostDimensions));
    }
    for (std::size_t row = 0; row < matrix.rows(); ++row) {
      const auto values = matrix.values().subspan(row * matrix.columns(), matrix.columns());
      if (std::isfinite(AsVector(values).squaredNorm())) continue;
      throw Error(std::format("row {} (from 0) is not finite; mend or drop it", row));
    }
    return matrix;
  } catch (const Error& error) {
    throw FileError(file, error.what());
  }
}

}  // namespace

TableReport ImportTable(Workspace& workspace, const fs::path& file) {
  Table table = ReadTable(file, "path");
  const std::vector<std::string> names = PathCells(table);
  const PathMatches matches = MatchPaths(workspace, fs::absolute(file).parent_path(), names);
  TableReport report;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (matches.specimens[i]) {
      ++report.matched;
    } else {
      (matches.ambiguous[i] ? report.ambiguous : report.unmatched).push_back(names[i]);
    }
  }
  if (report.matched == 0 && !names.empty()) {
    throw FileError(file,
                    std::format("no path in it names one image of the library: '{}' {}; "
                                "give paths from the table's folder or an indexed one",
                                names[0], matches.ambiguous[0] ? "is ambiguous" : "names none"));
  }
  const std::vector<FieldChange> changes = ChangesFrom(file, table, matches.specimens);
  for (const FieldChange& change : changes) report.fields.push_back(change.field);
  report.edit = Commit(workspace.library(), file, changes);
  return report;
}

std::size_t ImportVectors(Workspace& workspace, const fs::path& vectors, const fs::path& table_file,
                          const std::string& model) {
  const MappedFile bytes(vectors);
  const NpyMatrix matrix = ReadVectors(vectors, bytes);
  Table table = ReadTable(table_file, "path");
  if (table.rows.size() != matrix.rows()) {
    throw FileError(table_file, std::format("has {} but {} has {}; they must match one to one",
                                            CountOf(table.rows.size(), "row"), vectors.string(),
                                            CountOf(matrix.rows(), "vector")));
  }
  RequireDistinctNames(table_file, table);

  LibraryWriter writer(workspace.library());
  const auto held = workspace.library().encoder();
  const bool extends = model.empty() && held && held->weights_hash.empty();
  writer.UseEncoder({.name = extends         ? held->name
                             : model.empty() ? "imported vectors"
                                             : model,
                     .dimension = static_cast<int>(matrix.columns())});
  const std::vector<SpecimenId> ids = writer.Import(PathCells(table), matrix.values());
  const std::vector<std::optional<SpecimenId>> specimens(ids.begin(), ids.end());
  Commit(workspace.library(), table_file, ChangesFrom(table_file, table, specimens));
  table = {};
  Collection::Prepare(writer);
  return ids.size();
}

}  // namespace akin
