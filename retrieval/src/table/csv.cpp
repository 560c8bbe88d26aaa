#include "retrieval/table/csv.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/text.h"

namespace akin {
namespace {

constexpr int kMostRowsAboveHeader = 100;
constexpr std::size_t kMostColumns = 2000;

bool LooksLikeFormula(std::string_view cell) {
  return cell.find_first_of("=+-@") == 0 && !ParseNumber(cell);
}

class RowReader {
 public:
  RowReader(std::string_view text, char separator)
      : rest_(text), cell_ends_{separator, '\n', '\r'} {}

  bool padded = false;  // Blanks beside a separator are layout, rather than part of a cell.

  bool done() const { return rest_.empty(); }

  Table::Row Next() {
    Table::Row row{.line = line_};
    do {
      std::string cell = Cell(row.line);
      if (cell.starts_with('\'') && LooksLikeFormula(cell.substr(1))) cell.erase(0, 1);
      // Spreadsheets may write thousands of empty cells after the last real one.
      if (row.cells.size() < kMostColumns) {
        row.cells.push_back(std::move(cell));
      } else if (!cell.empty()) {
        throw Error(std::format("line {} has more than {} columns", row.line, kMostColumns));
      }
    } while (Skip(cell_ends_[0]));
    Skip('\r');
    Skip('\n');
    ++line_;
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    return row;
  }

 private:
  bool Skip(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view TakeUpTo(std::size_t end) {
    const std::string_view taken = rest_.substr(0, end);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string Cell(std::size_t line) {
    std::string cell(TakeUpTo(rest_.find_first_not_of(' ')));
    const bool quoted = rest_.starts_with('"');
    if (quoted) cell.clear();
    while (Skip('"')) {
      cell += TakeUpTo(rest_.find('"'));
      if (!Skip('"')) throw Error(std::format("line {} opens a quote that never closes", line));
      if (rest_.starts_with('"')) cell += '"';
    }
    line_ += std::ranges::count(cell, '\n');
    const std::string_view rest = TakeUpTo(rest_.find_first_of(cell_ends_));
    if (quoted) return cell.append(Trim(rest));
    cell += rest;
    return padded || Trim(cell).empty() ? std::string(Trim(cell)) : cell;
  }

  std::string_view rest_;
  std::string cell_ends_;  // The separator first.
  std::size_t line_ = 1;
};

// Leaves `reader` after the header.
bool FindHeader(RowReader& reader, std::string_view key_column, Table& table) {
  for (int i = 0; i < kMostRowsAboveHeader && !reader.done(); ++i) {
    table.header = reader.Next().cells;
    const bool padded = std::ranges::any_of(table.header | std::views::drop(1),
                                            [](const auto& name) { return name.starts_with(' '); });
    for (std::string& name : table.header) name = std::string(Trim(name));
    const auto key = std::ranges::find(table.header, key_column, FoldCase);
    table.key = key - table.header.begin();
    if (key == table.header.end()) continue;
    reader.padded = padded;
    return true;
  }
  return false;
}

void ReadRows(RowReader& reader, Table& table) {
  std::set<std::string> names;
  for (std::size_t i = 0; i < table.header.size(); ++i) {
    std::string& name = table.header[i];
    if (name.empty()) name = std::format("column {}", i + 1);
    if (!names.insert(FoldCase(name)).second) {
      throw Error(std::format("two columns are named '{}'; rename one", name));
    }
  }
  while (!reader.done()) {
    Table::Row row = reader.Next();
    if (row.cells.empty() || row.cells == table.header) continue;
    if (row.cells.size() > table.header.size()) {
      throw Error(
          std::format("line {} has {} cells but the header has {}; name every column, and "
                      "quote cells that hold the separator",
                      row.line, row.cells.size(), table.header.size()));
    }
    row.cells.resize(table.header.size());
    table.rows.push_back(std::move(row));
  }
}

}  // namespace

Table ParseTable(std::string_view text, std::string_view key_column) {
  if (!IsUtf8(text)) throw Error("is not UTF-8 text; save it as \"CSV UTF-8\"");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  // A quote that only seems open under one separator must not hide the header under another.
  for (const char separator : {',', ';', '\t', '|'}) {
    Table table;
    RowReader reader(text, separator);
    try {
      if (!FindHeader(reader, key_column, table)) continue;
    } catch (const Error&) {
      continue;
    }
    ReadRows(reader, table);
    return table;
  }
  throw Error(
      std::format("has no column named '{}'; give that name to the column that names the "
                  "images",
                  key_column));
}

Table ReadTable(const std::filesystem::path& file, std::string_view key_column) {
  const std::string text = ReadFile(file);
  try {
    return ParseTable(text, key_column);
  } catch (const Error& error) {
    throw FileError(file, error.what());
  }
}

std::string CsvLine(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& raw : cells) {
    if (&raw != cells.data()) line += ',';
    const std::string cell = (LooksLikeFormula(raw) ? "'" : "") + Printable(raw);
    const bool plain = cell.find_first_of(",;\t\"\r\n") == std::string::npos && Trim(cell) == cell;
    line += plain ? cell : Quote(cell, '"');
  }
  return line + "\r\n";
}

}  // namespace akin
