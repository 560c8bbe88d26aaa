#include "workspace/duplicates.h"

#include <algorithm>
#include <atomic>
#include <format>
#include <map>
#include <set>
#include <tuple>

#include "concepts/copies/groups.h"
#include "concepts/copies/pixels.h"
#include "indexer/image/decode.h"
#include "report/figures.h"
#include "retrieval/base/error.h"
#include "retrieval/base/hash.h"
#include "retrieval/base/parallel.h"
#include "retrieval/base/text.h"
#include "retrieval/search/collection.h"
#include "retrieval/store/stamps.h"
#include "workspace/exporting.h"

namespace akin {
namespace {

constexpr std::size_t kDescribedAtOnce = 4096;
constexpr std::size_t kSketchedAtOnce = 64;
constexpr std::size_t kMostGroupsShown = 500;
constexpr std::size_t kMostShownOfAGroup = 12;

struct Candidate {
  Workspace* workspace = nullptr;
  SpecimenId specimen{};
  Size size;

  Image Picture() const { return DecodeBytes(workspace->library().Thumbnail(specimen)).image; }
};

std::int64_t Pixels(Size size) { return std::int64_t{size.width} * size.height; }

Size SizeOf(const Specimen& specimen) {
  if (!specimen.rect) return specimen.page_size;
  return {static_cast<int>(specimen.rect->width), static_cast<int>(specimen.rect->height)};
}

void AddCandidates(Workspace& workspace, std::span<const SpecimenId> ids,
                   std::vector<Candidate>& candidates) {
  for (std::size_t first = 0; first < ids.size(); first += kDescribedAtOnce) {
    const auto some = ids.subspan(first, std::min(kDescribedAtOnce, ids.size() - first));
    for (const Specimen& specimen : workspace.library().Describe(some)) {
      candidates.push_back({&workspace, specimen.id, SizeOf(specimen)});
    }
  }
}

std::vector<RowGroup> GroupByPixels(const std::vector<Candidate>& candidates,
                                    const DuplicateOptions& options) {
  Matrix sketches(candidates.size(), kSketchLength);
  std::atomic<std::size_t> done = 0;
  ForEachBlock(candidates.size(), kSketchedAtOnce, [&](std::size_t first, std::size_t count) {
    if (options.stop.stop_requested()) return;
    for (std::size_t i = first; i < first + count; ++i) {
      sketches.row(static_cast<Eigen::Index>(i)) = SketchOf(candidates[i].Picture());
    }
    if (options.on_progress) options.on_progress(done += count, candidates.size());
  });
  const auto same = [&](std::size_t a, std::size_t b) {
    return ShowTheSame(candidates[a].Picture(), candidates[b].Picture(),
                       candidates[a].size != candidates[b].size);
  };
  return GroupSketches(sketches, same, options.stop);
}

std::vector<RowGroup> GroupByVectors(Workspace& workspace, const std::vector<Candidate>& candidates,
                                     const DuplicateOptions& options) {
  const auto ours = workspace.collection();
  const auto theirs = options.against != nullptr ? options.against->collection() : ours;
  if (ours->space().dimension() != theirs->space().dimension()) {
    throw Error(std::format(
        "imported vectors have no pictures, and vectors of {} and of {} values do not compare; "
        "make both libraries with one model, or index the images of both",
        ours->space().dimension(), theirs->space().dimension()));
  }
  Matrix vectors(candidates.size(), ours->space().dimension());
  for (Eigen::Index i = 0; i < vectors.rows(); ++i) {
    const Candidate& candidate = candidates[i];
    const Collection& collection = candidate.workspace == &workspace ? *ours : *theirs;
    vectors.row(i) = AsVector(collection.Stored(candidate.specimen));
  }
  NormalizeRows(vectors);
  return GroupVectors(vectors, options.stop);
}

// Equal for exact copies.
std::string ContentOf(Workspace& workspace, const Specimen& specimen, const FileStamp& stamp) {
  if (specimen.file.empty()) {
    const auto collection = workspace.collection();
    const std::span<const float> vector = collection->Stored(specimen.id);
    return ContentHash({reinterpret_cast<const char*>(vector.data()), vector.size_bytes()});
  }
  const Rect part = specimen.rect.value_or(Rect{});
  return std::format("{} {} {} {} {} {}", stamp.hash, specimen.page, part.x, part.y, part.width,
                     part.height);
}

// A hidden copy's labels drop out of training.
std::ptrdiff_t CountLabels(const Library& library, SpecimenId specimen) {
  return std::ranges::count_if(ReadFields(library, specimen), [](const FieldValue& value) {
    return value.time != 0 && FoldCase(value.field) != kHiddenField;
  });
}

DuplicateGroup Describe(const Workspace& workspace, const std::vector<Candidate>& candidates,
                        const RowGroup& rows) {
  DuplicateGroup group;
  std::set<std::string> contents;
  std::map<SpecimenId, std::ptrdiff_t> labels;
  for (const std::size_t row : rows) {
    const auto& [home, id, size] = candidates[row];
    const Specimen specimen = home->library().Describe(id);
    const FileStamp stamp = ReadStamp(home->library(), id);
    contents.insert(ContentOf(*home, specimen, stamp));
    if (home == &workspace) labels[id] = CountLabels(home->library(), id);
    (home == &workspace ? group.images : group.against)
        .push_back({id, specimen.name, size, stamp.size});
  }
  std::ranges::stable_sort(group.images, std::greater(), [&](const Duplicate& image) {
    return std::tuple(labels.at(image.specimen), Pixels(image.size), image.bytes);
  });
  group.exact = contents.size() == 1;
  return group;
}

}  // namespace

std::vector<DuplicateGroup> FindDuplicates(Workspace& workspace, const DuplicateOptions& options) {
  if (workspace.library().Count().present == 0) return {};
  std::vector<Candidate> candidates;
  AddCandidates(workspace,
                options.with_hidden ? workspace.collection()->specimens()
                                    : workspace.selection(options.where)->ids(),
                candidates);
  if (options.against != nullptr) {
    if (std::filesystem::equivalent(workspace.library().folder(),
                                    options.against->library().folder())) {
      throw UsageError("that is this library itself; name another, or none");
    }
    AddCandidates(*options.against, options.against->selection("")->ids(), candidates);
  }
  if (candidates.empty()) return {};
  // The sharpest first, since the rest of its group are compared with it.
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const Candidate& candidate) { return Pixels(candidate.size); });
  const bool pictured = Pixels(candidates.back().size) > 0;
  std::vector<DuplicateGroup> groups;
  for (const RowGroup& rows : pictured ? GroupByPixels(candidates, options)
                                       : GroupByVectors(workspace, candidates, options)) {
    DuplicateGroup group = Describe(workspace, candidates, rows);
    if (options.against == nullptr || (!group.images.empty() && !group.against.empty())) {
      groups.push_back(std::move(group));
    }
  }
  std::ranges::sort(groups, {},
                    [](const DuplicateGroup& group) { return group.images[0].specimen; });
  return groups;
}

std::vector<HiddenCopy> ExtrasOf(std::span<const DuplicateGroup> groups) {
  std::vector<HiddenCopy> extras;
  for (const auto& [images, against, exact] : groups) {
    const Duplicate& kept = against.empty() ? images.front() : against.front();
    for (const Duplicate& image : images) {
      if (&image != &kept) extras.push_back({image.specimen, image.name, kept.name});
    }
  }
  return extras;
}

void WriteDuplicatesPage(Workspace& workspace, Workspace* against,
                         std::span<const DuplicateGroup> groups,
                         const std::filesystem::path& file) {
  RequireSafeOutput(workspace.library(), file);
  if (against != nullptr) RequireSafeOutput(against->library(), file);
  Page page("Duplicates");
  page.AddParagraph(CountOf(groups.size(), "group") +
                    (groups.size() > kMostGroupsShown
                         ? std::format(", of which these are the first {}.", kMostGroupsShown)
                         : "."));
  for (const DuplicateGroup& group : groups.first(std::min(groups.size(), kMostGroupsShown))) {
    page.AddHeading(std::format("{} {} copies", group.images.size() + group.against.size(),
                                group.exact ? "exact" : "near"));
    std::vector<Figure> figures;
    const auto add = [&](Workspace& home, std::span<const Duplicate> images,
                         std::string_view where) {
      for (const Duplicate& image : images.first(std::min(images.size(), kMostShownOfAGroup))) {
        figures.push_back(CaptionedFigure(
            home, image.name,
            {std::format("{} × {}{}", image.size.width, image.size.height, where)}));
      }
    };
    add(workspace, group.images, "");
    if (against != nullptr) add(*against, group.against, ", in the other library");
    page.AddFigures(figures);
  }
  page.Write(file);
}

}  // namespace akin
