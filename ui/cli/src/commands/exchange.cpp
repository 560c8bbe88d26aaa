// akin import and export.

#include <format>

#include "commands/commands.h"
#include "retrieval/base/text.h"
#include "workspace/exporting.h"
#include "workspace/importing.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

void RunImportTable(Console& console, const fs::path& file) {
  const TableReport report = ImportTable(console.Open(), file);
  const auto warn = [&](const std::vector<std::string>& names, std::string_view fault) {
    if (names.empty()) return;
    console.Warn(std::format("left out {} whose path {}, such as '{}'; --json lists them",
                             CountOf(names.size(), "row"), fault, names.front()));
  };
  warn(report.unmatched, "names no image");
  warn(report.ambiguous, "is ambiguous, naming several images");
  if (report.edit.kept > 0) {
    console.Warn(std::format("kept {} that a person had set in the window",
                             CountOf(report.edit.kept, "value")));
  }
  console.Say(
      {{"matched", report.matched},
       {"fields", report.fields},
       {"changed", report.edit.changed},
       {"kept", report.edit.kept},
       {"unmatched", report.unmatched},
       {"ambiguous", report.ambiguous}},
      std::format("{} matched; {} changed in {}", CountOf(report.matched, "row"),
                  CountOf(report.edit.changed, "value"), CountOf(report.fields.size(), "field")));
}

struct VectorArguments {
  fs::path vectors;
  fs::path table;
  std::string model;
};

void RunImportVectors(Console& console, const VectorArguments& arguments) {
  const std::size_t count = ImportVectors(console.Open(OpenMode::kCreate), arguments.vectors,
                                          arguments.table, arguments.model);
  console.Say({{"imported", count}}, "imported " + CountOf(count, "vector"));
}

void RunExportTable(Console& console, const fs::path& file) {
  console.Wrote(file, CountOf(ExportTable(console.Open(), file), "row"));
}

void RunExportVectors(Console& console, const fs::path& file) {
  console.Wrote(file, CountOf(ExportVectors(console.Open(), file), "vector"));
}

}  // namespace

void AddExchangeCommands(Command& akin) {
  Command in = akin.Group("import", "Bring in fields or vectors");
  auto [table, file] = in.Add("table", "Add a table's columns as fields", RunImportTable);
  table.Required("FILE", "", file, "CSV or TSV with a `path` column");
  auto [vectors, v] =
      in.Add("vectors", "Add vectors that were computed elsewhere", RunImportVectors);
  vectors.Required("FILE", "", v.vectors, "A .npy file with a row an image")
      .Required("--table", "FILE.csv", v.table,
                "Names each row in `path`; other columns become fields")
      .Option("--model", "NAME", v.model, "What made them, so that others' are refused");

  Command out = akin.Group("export", "Write out fields or vectors");
  auto [fields, csv] = out.Add("table", "Write every image's path and fields", RunExportTable);
  fields.Required("-o,--output", "FILE.csv", csv, "Where to write them");
  auto [stored, npy] =
      out.Add("vectors", "Write the vectors, and their rows beside them", RunExportVectors);
  stored.Required("-o,--output", "FILE.npy", npy, "Where to write them");
}

}  // namespace akin
