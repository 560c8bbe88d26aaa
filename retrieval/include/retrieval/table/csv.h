#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace akin {

struct Table {
  struct Row {
    std::size_t line = 0;            // From 1, for messages.
    std::vector<std::string> cells;  // As many as the header has.
  };
  std::vector<std::string> header;
  std::size_t key = 0;  // The column that was asked for.
  std::vector<Row> rows;
};

// Reads UTF-8 text as spreadsheets save it. The header is the first row that has a cell named
// `key_column`, which also shows the separator; titles above it and empty rows are passed over.
// Throws Error with the line and the cause.
Table ParseTable(std::string_view text, std::string_view key_column);

// The same, and its errors name the file.
Table ReadTable(const std::filesystem::path& file, std::string_view key_column);

// One comma-separated line that ParseTable reads back and no spreadsheet runs as a formula.
std::string CsvLine(std::span<const std::string> cells);

}  // namespace akin
