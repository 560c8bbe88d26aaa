#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "workspace/workspace.h"

namespace akin {

struct TableReport {
  std::size_t matched = 0;  // Rows.
  std::vector<std::string> fields;
  Edit edit;
  std::vector<std::string> unmatched;  // The `path` cells that name no image,
  std::vector<std::string> ambiguous;  // and those that name several.
};

// Adds a table's columns as fields, joined on `path`, all or nothing. An empty cell is no value.
TableReport ImportTable(Workspace& workspace, const std::filesystem::path& file);

// Row n of the .npy file is named by row n of the table, whose other columns become fields.
// `model` names what made them; empty means whatever made the library's. Returns their number.
std::size_t ImportVectors(Workspace& workspace, const std::filesystem::path& vectors,
                          const std::filesystem::path& table, const std::string& model = "");

}  // namespace akin
