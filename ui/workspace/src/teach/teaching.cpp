#include "workspace/teaching.h"

#include <algorithm>
#include <format>
#include <map>
#include <mutex>

#include "indexer/scan/list_images.h"
#include "retrieval/base/error.h"
#include "retrieval/base/parallel.h"
#include "retrieval/base/sample.h"
#include "retrieval/base/text.h"
#include "search/locate_all.h"
#include "teach/learning.h"
#include "teach/unconfirmed.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

// More of a field's images than this would not move the direction.
constexpr std::size_t kMostFromFilter = 2000;

class ExampleGatherer {
 public:
  ExampleGatherer(Workspace& workspace, std::vector<SkippedFile>& skipped)
      : workspace_(workspace), skipped_(skipped) {}

  void Add(const std::vector<Example>& examples, const std::string& where, bool positive) {
    for (const auto& [image, region] : examples) {
      if (region) Validate(*region);
      std::error_code unreachable;
      if (!std::filesystem::is_directory(image, unreachable)) {
        AddSpecimen(Locate(&workspace_.library(), image), region, positive, /*required=*/true);
        continue;
      }
      std::vector<std::string> files;
      for (const auto& file : ListImages(image, skipped_)) files.push_back(file.string());
      if (files.empty()) throw FileError(image, "holds no images to learn from");
      for (const Specimen& specimen : LocateAll(workspace_.library(), files)) {
        AddSpecimen(specimen, region, positive, /*required=*/false);
      }
    }
    if (where.empty()) return;
    const auto chosen = Sample<SpecimenId>(workspace_.selection(where)->ids(), kMostFromFilter);
    if (chosen.empty()) throw Error(std::format("no image passes the filter {}", where));
    for (const Specimen& specimen : workspace_.library().Describe(chosen)) {
      AddSpecimen(specimen, std::nullopt, positive, /*required=*/true);
    }
  }

  // Reads the pictures of those that need one.
  std::vector<StoredExample> Finish() {
    std::mutex skipping;
    ForEachBlock(wanted_.size(), 1, [&](std::size_t index, std::size_t) {
      auto& [example, required, readable] = wanted_[index];
      if (example.specimen && !example.region) return;
      try {
        example.picture = ExamplePicture(workspace_.library(), example.image, example.region);
      } catch (const FileError& error) {
        if (required) throw;
        readable = false;
        const std::scoped_lock lock(skipping);
        skipped_.push_back({example.image, error.cause()});
      }
    });
    std::vector<StoredExample> examples;
    for (Wanted& wanted : wanted_) {
      if (wanted.readable) examples.push_back(std::move(wanted.example));
    }
    if (examples.empty() && !skipped_.empty()) {
      throw FileError(skipped_[0].path, skipped_[0].cause + "; no example could be read");
    }
    EmbedPictures(workspace_, examples);
    return examples;
  }

 private:
  struct Wanted {
    StoredExample example;
    bool required = true;  // Named itself, rather than found in a folder.
    bool readable = true;
  };

  void AddSpecimen(const Specimen& specimen, const std::optional<Rect>& region, bool positive,
                   bool required) {
    if (!region && sides_.try_emplace(specimen.name, positive).first->second != positive) {
      throw UsageError(specimen.name + " is given as both positive and negative; keep one side");
    }
    const auto id = specimen.id == SpecimenId{} ? std::nullopt : std::optional(specimen.id);
    wanted_.push_back({{specimen.name, region, positive, id}, required});
  }

  Workspace& workspace_;
  std::vector<SkippedFile>& skipped_;
  std::vector<Wanted> wanted_;
  std::map<std::string, bool> sides_;
};

// The stored examples that a name stands for, even if its file has since gone.
std::vector<StoredExample> FindExamples(const Library& library, const Lesson& lesson) {
  std::vector<StoredExample> found;
  if (lesson.forget.empty()) return found;
  const auto stored = ReadExamples(library, GetConcept(library, lesson.name).id);
  for (const auto& [image, region] : lesson.forget) {
    const auto id = library.Find(image);
    const std::string absolute =
        std::filesystem::weakly_canonical(std::filesystem::absolute(image)).string();
    const std::size_t before = found.size();
    std::ranges::copy_if(stored, std::back_inserter(found), [&](const StoredExample& example) {
      return example.region == region && (example.image == image || example.image == absolute ||
                                          (id && example.specimen == id));
    });
    if (found.size() == before) throw FileError(image, "is not an example of " + lesson.name);
  }
  return found;
}

}  // namespace

std::vector<SkippedFile> Teach(Workspace& workspace, const Lesson& lesson) {
  std::vector<SkippedFile> skipped;
  ExampleGatherer gatherer(workspace, skipped);
  gatherer.Add(lesson.positive, lesson.positive_where, true);
  gatherer.Add(lesson.negative, lesson.negative_where, false);
  const ConceptUpdate update{lesson.name, lesson.opposite, gatherer.Finish(),
                             FindExamples(workspace.library(), lesson)};
  UpdateConcepts(workspace.library(), {&update, 1});
  SetUnconfirmed(workspace.library(), GetConcept(workspace.library(), lesson.name).id,
                 update.examples, false);
  return skipped;
}

}  // namespace akin
