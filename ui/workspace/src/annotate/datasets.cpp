#include "workspace/datasets.h"

#include <algorithm>
#include <atomic>
#include <format>
#include <set>

#include "annotate/dataset_plan.h"
#include "annotate/new_folder.h"
#include "indexer/annotation/shapes.h"
#include "indexer/image/decode.h"
#include "indexer/pipeline/slide_file.h"
#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/parallel.h"
#include "retrieval/base/text.h"
#include "retrieval/store/columns.h"
#include "workspace/exporting.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTableName = "labels.csv";
constexpr const char* kMasksName = "masks";

bool IsCopy(const DatasetEntry& entry, const DatasetOptions& options) {
  const Size size = entry.specimen.page_size;
  // A file's own pixels may lie sideways, where its mask is upright.
  return !entry.crop && !options.mask && !options.mask_files &&
         entry.specimen.name == entry.specimen.file.string() &&
         (options.longest == 0 || std::max(size.width, size.height) <= options.longest) &&
         !MayHoldLabel(entry.specimen.file);
}

// Names from labels, fields and files become paths here, and nowhere else. They lack extensions,
// which only opening each file can tell.
std::vector<fs::path> NameFiles(std::span<const DatasetEntry> entries) {
  struct Folders {
    SafeNames names;
    std::map<std::string, std::string> of;
  };
  const auto folder_of = [](Folders& folders, const std::string& value) {
    const auto [known, is_new] = folders.of.try_emplace(value);
    if (is_new && !value.empty()) known->second = folders.names.Take(value);
    return fs::path(known->second);
  };
  Folders parts;
  Folders classes;
  for (Folders* folders : {&parts, &classes}) {
    folders->names.Take(kTableName);
    folders->names.Take(kMasksName);
  }
  SafeNames stems;  // Unique without their extensions, so that their masks' names are too.
  std::vector<fs::path> files;
  files.reserve(entries.size());
  for (const DatasetEntry& entry : entries) {
    files.push_back(folder_of(parts, entry.part) / folder_of(classes, entry.label) /
                    stems.Take(entry.stem));
  }
  return files;
}

fs::path MaskFileOf(const fs::path& file) { return (kMasksName / file).replace_extension(".png"); }

void PaintOutside(const Mask& mask, std::array<std::uint8_t, 3> colour, Image& image) {
  for (std::size_t i = 0; i < image.rgb.size(); ++i) {
    const int level = mask.levels[i / 3];
    image.rgb[i] = static_cast<std::uint8_t>(
        (image.rgb[i] * level + colour[i % 3] * (255 - level) + 127) / 255);
  }
}

// Gives `file` its extension. Returns why the image cannot be read, if so. A failure to write is
// thrown.
std::string WritePicture(const DatasetEntry& entry, const DatasetOptions& options,
                         NewFolder& folder, fs::path& file) {
  const Specimen& specimen = entry.specimen;
  bool copies = false;
  Decoded decoded{.image = {specimen.page_size}, .shown = Bounds(specimen.page_size)};
  MappedFile original;
  try {
    copies = IsCopy(entry, options);
    if (copies) {
      original = MappedFile(specimen.file);
    } else {
      DecodeOptions decode{.page = specimen.page, .crop = entry.crop};
      if (options.longest > 0) {
        decode.resize = [&](Size size) { return FitWithin(size, options.longest); };
      }
      decoded = Decode(specimen.file, decode);
    }
  } catch (const FileError& error) {
    return error.cause();
  }
  file += copies ? WithoutSigns(specimen.file.extension().string()) : ".png";
  if (!entry.annotations.empty()) {
    const Mask mask = Rasterise(entry.annotations, decoded.shown, decoded.image.size);
    if (options.mask) PaintOutside(mask, options.background, decoded.image);
    if (options.mask_files) WriteFile(folder.Place(MaskFileOf(file)), EncodePng(mask));
  }
  if (copies) {
    WriteFile(folder.Place(file), original.text());
  } else {
    WriteFile(folder.Place(file), EncodePng(decoded.image));
  }
  return "";
}

class DatasetTable {
 public:
  DatasetTable(const Library& library, std::span<const DatasetEntry> entries,
               const DatasetOptions& options, fs::path folder)
      : folder_(std::move(folder)), with_masks_(options.mask_files) {
    std::vector<std::string>& header = rows.emplace_back();
    header = {"path", "file", "label", "split", "original", "x", "y", "width", "height"};
    if (with_masks_) header.emplace_back("mask");
    std::vector<SpecimenId> specimens;
    for (const DatasetEntry& entry : entries) {
      specimens.push_back(entry.specimen.id);
      if (entry.whole != entry.specimen.id) specimens.push_back(entry.whole);
    }
    columns_ = ReadColumns(library, specimens);
    for (const Column& column : columns_) {
      std::string field = column.name;
      while (std::ranges::count(header, FoldCase(field), FoldCase) > 0)
        field.insert(0, "original_");
      header.push_back(std::move(field));
    }
  }

  void Add(const DatasetEntry& entry, const fs::path& file) {
    std::vector<std::string>& row = rows.emplace_back();
    row = {(folder_ / file).string(), file.generic_string(), entry.label, entry.part,
           entry.specimen.name};
    const Rect box = entry.crop.value_or(Bounds(entry.specimen.page_size));
    for (const double side : {box.x, box.y, box.width, box.height}) {
      row.push_back(std::format("{}", side));
    }
    if (with_masks_) row.push_back(MaskFileOf(file).generic_string());
    for (const Column& column : columns_) row.push_back(entry.ValueIn(column));
  }

  std::vector<std::vector<std::string>> rows;

 private:
  fs::path folder_;
  bool with_masks_;
  std::vector<Column> columns_;
};

}  // namespace

DatasetReport ExportDataset(Workspace& workspace, const DatasetOptions& options,
                            const fs::path& output) {
  DatasetReport report;
  const std::vector<DatasetEntry> entries = PlanDataset(workspace, options, report);
  std::vector<fs::path> files = NameFiles(entries);
  NewFolder folder(output);
  std::vector<std::string> faults(entries.size());
  std::atomic<std::size_t> done = 0;
  ForEachBlock(entries.size(), 1, [&](std::size_t i, std::size_t) {
    faults[i] = WritePicture(entries[i], options, folder, files[i]);
    if (options.on_progress) options.on_progress(++done, entries.size());
  });

  DatasetTable table(workspace.library(), entries, options, folder.path());
  std::set<std::string_view> classes;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const DatasetEntry& entry = entries[i];
    if (!faults[i].empty()) {
      report.skipped.push_back({entry.specimen.name, faults[i]});
      continue;
    }
    table.Add(entry, files[i]);
    ++report.pictures;
    if (!entry.part.empty()) ++report.parts[entry.part];
    if (!entry.label.empty()) classes.insert(entry.label);
  }
  if (report.pictures == 0) {
    throw FileError(report.skipped[0].path, report.skipped[0].cause + "; no image could be read");
  }
  report.classes = classes.size();
  ExportRows(workspace, table.rows, folder.Place(kTableName));
  folder.Keep();
  return report;
}

}  // namespace akin
