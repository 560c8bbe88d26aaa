#include "annotate/dataset_plan.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "annotate/revise.h"
#include "concepts/classify/deal.h"
#include "indexer/annotation/shapes.h"
#include "retrieval/base/error.h"
#include "retrieval/base/pixels.h"
#include "retrieval/base/text.h"
#include "retrieval/search/selection.h"
#include "retrieval/store/columns.h"
#include "workspace/hiding.h"
#include "workspace/objects.h"

namespace akin {
namespace {

constexpr std::array kPartNames{"train", "validation", "test"};

void Validate(const DatasetOptions& options) {
  if (!(options.margin >= 0 && options.margin <= 10)) {
    throw UsageError("the margin is a share of the crop's longer side, from 0 to 10");
  }
  if (!options.shares) {
    if (!options.group.empty())
      throw UsageError("a group matters only to a split; give its shares");
    return;
  }
  if (!options.split_field.empty()) throw UsageError("split by shares or by a field, not both");
  if (!((*options.shares)[0] > 0) || std::ranges::min(*options.shares) < 0) {
    throw UsageError("a split needs a share above 0 for training, and none below 0");
  }
}

class EntryList {
 public:
  EntryList(Workspace& workspace, const DatasetOptions& options)
      : workspace_(workspace), options_(options) {}

  void AddImages() {
    std::map<std::pair<std::filesystem::path, int>, SpecimenId> wholes;
    const Library& library = workspace_.library();
    for (const Specimen& specimen : library.Describe(passing_->ids())) {
      SpecimenId whole = specimen.id;
      if (specimen.rect) {
        const auto [known, is_new] = wholes.try_emplace({specimen.file, specimen.page});
        if (is_new) known->second = SpecimensOfPage(library, specimen.id).front();
        whole = known->second;
      }
      Add(specimen, whole).crop = specimen.rect;
    }
  }

  void AddAnnotated(const Specimen& page, const std::vector<Annotation>& annotations) {
    if (options_.each) {
      if (IsHidden(workspace_, page.id)) return;
      for (const Annotation& annotation : annotations) {
        const Rect region = RegionOf(annotation, page.page_size);
        if (region.empty()) continue;
        DatasetEntry& entry = Add(page, page.id);
        entry.stem += "_" + ObjectName(annotation.id);
        entry.label = annotation.label;
        entry.crop = WithMargin(region, Bounds(page.page_size));
        if (DrawsMask()) entry.annotations = {annotation};
      }
      return;
    }
    const Library& library = workspace_.library();
    for (const Specimen& specimen : library.Describe(SpecimensOfPage(library, page.id))) {
      if (!passing_->Holds(specimen.id)) continue;
      const Rect bounds = specimen.rect.value_or(Bounds(specimen.page_size));
      const auto object = AnnotationOfObject(specimen);
      std::vector<Annotation> own;
      const auto candidates =
          object ? std::ranges::equal_range(annotations, *object, {}, &Annotation::id)
                 : std::ranges::subrange(annotations.begin(), annotations.end());
      std::ranges::copy_if(candidates, std::back_inserter(own), [&](const Annotation& annotation) {
        return !Intersect(annotation.box, bounds).empty();
      });
      if (own.empty()) continue;
      DatasetEntry& entry = Add(specimen, page.id);
      entry.crop = options_.crop ? WithMargin(BoxAround(own), bounds) : specimen.rect;
      if (DrawsMask()) entry.annotations = std::move(own);
    }
  }

  std::size_t passing() const { return passing_->size(); }

  std::vector<DatasetEntry> entries;

 private:
  bool DrawsMask() const { return options_.mask || options_.mask_files; }

  Rect WithMargin(const Rect& box, const Rect& bounds) const {
    const double by = options_.margin * std::max(box.width, box.height);
    return Intersect(Outward({box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by}),
                     bounds);
  }

  DatasetEntry& Add(const Specimen& specimen, SpecimenId whole) {
    if (specimen.file.empty()) throw Error("the library holds imported vectors, and no pictures");
    std::string part = specimen.name.substr(specimen.file.string().size());
    std::ranges::replace(part, '#', '_');
    return entries.emplace_back(DatasetEntry{
        .specimen = specimen, .whole = whole, .stem = specimen.file.stem().string() + part});
  }

  Workspace& workspace_;
  const DatasetOptions& options_;
  std::shared_ptr<const Selection> passing_ = workspace_.selection(options_.annotations.where);
};

// Gives each entry its value of a field, and drops those that have none.
void FillFrom(const Column& column, std::string DatasetEntry::* member,
              std::vector<DatasetEntry>& entries, std::size_t& dropped) {
  for (DatasetEntry& entry : entries) entry.*member = entry.ValueIn(column);
  dropped +=
      std::erase_if(entries, [&](const DatasetEntry& entry) { return (entry.*member).empty(); });
}

// Entries are of one group if they share a file or a value, directly or through others.
std::vector<int> GroupsOf(std::span<const DatasetEntry> entries, const Column* column) {
  std::vector<int> leader(entries.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](int at) {
    while (leader[at] != at) at = leader[at] = leader[leader[at]];
    return at;
  };
  std::unordered_map<std::string, int> first_with;
  for (int i = 0; i < std::ssize(entries); ++i) {
    const auto join = [&](const std::string& key) {
      const int other = find(first_with.try_emplace(key, i).first->second);
      leader[find(i)] = other;
    };
    join("file " + entries[i].specimen.file.string());
    if (column && !entries[i].ValueIn(*column).empty())
      join("value " + entries[i].ValueIn(*column));
  }
  for (int i = 0; i < std::ssize(entries); ++i) leader[i] = find(i);
  return leader;
}

void DealParts(Workspace& workspace, const DatasetOptions& options,
               std::vector<DatasetEntry>& entries, DatasetReport& report) {
  std::unordered_map<std::string, int> class_of;
  std::vector<int> labels;
  labels.reserve(entries.size());
  for (const DatasetEntry& entry : entries) {
    labels.push_back(class_of.try_emplace(entry.label, class_of.size()).first->second);
  }
  std::vector<double> shares;
  std::vector<std::string> names;
  for (std::size_t part = 0; part < kPartNames.size(); ++part) {
    if ((*options.shares)[part] == 0) continue;
    shares.push_back((*options.shares)[part]);
    report.parts[names.emplace_back(kPartNames[part])] = 0;
  }
  const auto column = options.group.empty() ? nullptr : workspace.column(options.group);
  const std::vector<int> parts =
      DealByShares(labels, GroupsOf(entries, column.get()), shares, options.seed);
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i].part = names[parts[i]];
}

}  // namespace

std::vector<DatasetEntry> PlanDataset(Workspace& workspace, const DatasetOptions& options,
                                      DatasetReport& report) {
  Validate(options);
  EntryList list(workspace, options);
  const AnnotationChoice& choice = options.annotations;
  if (options.each || options.crop || options.mask || options.mask_files ||
      !choice.labels.empty() || !choice.source.empty()) {
    ForEachAnnotated(workspace, choice, [&](const Specimen& page, const auto& annotations) {
      list.AddAnnotated(page, annotations);
    });
    if (!options.each) report.left_out["unannotated image"] = list.passing() - list.entries.size();
  } else {
    list.AddImages();
  }
  std::vector<DatasetEntry> entries = std::move(list.entries);
  std::string label = options.label;
  if (label.empty() && !options.each && FindField(workspace.library(), "label")) {
    label = "label";
  }
  if (!label.empty()) {
    FillFrom(*workspace.column(label), &DatasetEntry::label, entries,
             report.left_out["unlabelled image"]);
  }
  if (!options.split_field.empty()) {
    FillFrom(*workspace.column(options.split_field), &DatasetEntry::part, entries,
             report.left_out["unassigned image"]);
  }
  std::erase_if(report.left_out, [](const auto& entry) { return entry.second == 0; });
  if (entries.empty()) throw Error("no image is left to export; check the filter and the fields");
  if (options.shares) DealParts(workspace, options, entries, report);
  return entries;
}

}  // namespace akin
