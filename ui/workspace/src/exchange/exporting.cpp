#include "workspace/exporting.h"

#include <algorithm>
#include <array>
#include <format>

#include "exchange/spreadsheet.h"
#include "indexer/pipeline/slide_file.h"
#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/stream_file.h"
#include "retrieval/base/text.h"
#include "retrieval/search/collection.h"
#include "retrieval/store/columns.h"
#include "retrieval/table/csv.h"
#include "retrieval/table/npy.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// Writes a row for each specimen: the cells that `lead` gives, and then every field.
template <typename Lead>
void WriteTable(const Library& library, const fs::path& file, std::vector<std::string> header,
                std::span<const SpecimenId> specimens, const Lead& lead) {
  RequireSafeOutput(library, file);
  const std::vector<Column> columns = ReadColumns(library, specimens);
  for (const Column& column : columns) header.push_back(column.name);
  std::string text = CsvLine(header);
  for (std::size_t i = 0; i < specimens.size(); ++i) {
    std::vector<std::string> cells = lead(i);
    for (const Column& column : columns) cells.push_back(column.ValueOf(specimens[i]));
    text += CsvLine(cells);
  }
  WriteSpreadsheet(file, text);
}

void WriteSpecimens(Workspace& workspace, const fs::path& file,
                    std::span<const SpecimenId> specimens) {
  const auto paths = workspace.column("path");
  WriteTable(workspace.library(), file, {"path"}, specimens,
             [&](std::size_t i) { return std::vector{paths->ValueOf(specimens[i])}; });
}

}  // namespace

void RequireSafeOutput(const Library& library, const fs::path& file) {
  std::error_code absent;
  if (!fs::exists(file, absent)) return;
  if (library.Find(fs::absolute(file).string())) {
    throw FileError(
        file, "is one of the library's images, which are never written to; choose another name");
  }
  const fs::path real = fs::canonical(file, absent);
  const auto fits = [&](const char* pattern) {
    return MatchesPattern(real.filename().string(), pattern);
  };
  if (real.parent_path() == library.folder() &&
      std::ranges::any_of(std::array{"akin.sqlite*", "*.f32", "*.i8", "*.lock"}, fits)) {
    throw FileError(file, "is a part of the library; choose another name");
  }
}

void ExportRows(Workspace& workspace, const std::vector<std::vector<std::string>>& rows,
                const fs::path& file) {
  RequireSafeOutput(workspace.library(), file);
  std::string text;
  for (const auto& row : rows) text += CsvLine(row);
  WriteSpreadsheet(file, text);
}

void ExportResultsTable(Workspace& workspace, std::span<const Result> results,
                        const fs::path& file) {
  std::vector<SpecimenId> ids(results.size());
  std::ranges::transform(results, ids.begin(), &Result::specimen);
  std::vector<std::string> header{"rank", "path", "score"};
  const bool by_region = !results.empty() && results.front().region;
  if (by_region) header.insert(header.end(), {"match_x", "match_y", "match_width", "match_height"});
  const std::vector<std::string> fields = FieldNames(workspace.library());
  for (std::string& name : header) {
    while (std::ranges::count(fields, name, FoldCase) > 0) name.insert(0, "search_");
  }
  WriteTable(workspace.library(), file, header, ids, [&](std::size_t i) {
    std::vector cells{std::to_string(i + 1), results[i].name,
                      std::format("{:.4f}", results[i].score)};
    if (const auto& box = results[i].region) {
      for (const double side : {box->x, box->y, box->width, box->height})
        cells.push_back(std::format("{}", side));
    }
    return cells;
  });
}

void ExportResultsCopies(Workspace& workspace, std::span<const Result> results,
                         const fs::path& folder) {
  const auto as_it_is = [](const Specimen& specimen) {
    return specimen.name == specimen.file.string() && !MayHoldLabel(specimen.file);
  };
  std::vector<std::pair<Specimen, fs::path>> copies;
  const std::size_t digits = std::to_string(results.size()).size();
  for (const Result& result : results) {
    Specimen specimen = workspace.library().Describe(result.specimen);
    std::error_code unreachable;
    if (!fs::exists(specimen.file, unreachable)) {
      throw FileError(result.name, "has no file at hand to copy; export a table or a page instead");
    }
    const fs::path target =
        folder / std::format("{:0{}}-{}{}", copies.size() + 1, digits,
                             specimen.file.filename().string(), as_it_is(specimen) ? "" : ".png");
    if (fs::exists(target)) throw FileError(target, "exists already; export to a new folder");
    copies.emplace_back(std::move(specimen), target);
  }
  MakeFolder(folder);
  std::error_code error;
  for (const auto& [specimen, target] : copies) {
    if (error) break;
    if (as_it_is(specimen)) {
      fs::copy_file(specimen.file, target, error);
    } else {
      WriteFile(target, EncodePng(View(workspace, specimen.name).image));
    }
  }
  if (error) throw FileError(folder, "cannot be written: " + error.message());
}

std::size_t ExportTable(Workspace& workspace, const fs::path& file) {
  const auto paths = workspace.column("path");
  std::vector<SpecimenId> ids;
  for (std::size_t slot = 0; slot < paths->codes.size(); ++slot) {
    if (paths->codes[slot] != 0) ids.push_back(static_cast<SpecimenId>(slot));
  }
  WriteSpecimens(workspace, file, ids);
  return ids.size();
}

std::size_t ExportVectors(Workspace& workspace, const fs::path& file) {
  const fs::path table = fs::path(file).replace_extension(".csv");
  if (table == file)
    throw UsageError("the vectors go in a .npy file; their .csv is written beside it");
  RequireSafeOutput(workspace.library(), file);
  RequireSafeOutput(workspace.library(), table);
  const auto collection = workspace.collection();
  const std::vector<SpecimenId>& ids = collection->specimens();
  StreamFile(file, [&](std::ostream& out) {
    out << NpyHeader(ids.size(), collection->encoder().dimension);
    for (const SpecimenId id : ids) {
      const auto row = collection->Stored(id);
      out.write(reinterpret_cast<const char*>(row.data()),
                static_cast<std::streamsize>(row.size_bytes()));
    }
  });
  WriteSpecimens(workspace, table, ids);
  return ids.size();
}

}  // namespace akin
