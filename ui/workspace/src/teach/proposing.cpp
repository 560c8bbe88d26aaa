#include "workspace/proposing.h"

#include <algorithm>
#include <format>
#include <set>

#include "indexer/model/reads_text.h"
#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/hash.h"
#include "retrieval/base/text.h"
#include "teach/unconfirmed.h"
#include "workspace/searching.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostMatched = 200;
constexpr std::size_t kNameLength = 12;

// None for a concept that is new.
std::set<std::string> ExampleNames(const Library& library, const std::string& concept_name) {
  std::set<std::string> names;
  for (const ConceptSummary& summary : ListConcepts(library)) {
    if (FoldCase(summary.name) != FoldCase(Trim(concept_name))) continue;
    for (const StoredExample& example : ReadExamples(library, summary.id))
      names.insert(example.image);
  }
  return names;
}

}  // namespace

bool ReadsText(const Library& library) {
  const auto encoder = library.encoder();
  return encoder && !encoder->weights_hash.empty() && ModelReadsText(encoder->name);
}

std::vector<std::string> MatchPhrase(Workspace& workspace, const std::string& concept_name,
                                     const std::string& phrase, std::size_t count) {
  if (Trim(phrase).empty()) throw UsageError("the phrase is empty");
  if (count < 1 || count > kMostMatched) {
    throw UsageError(std::format("a phrase proposes from 1 to {} images at once", kMostMatched));
  }
  const std::set<std::string> known = ExampleNames(workspace.library(), concept_name);
  std::vector<std::string> names;
  for (const Result& result : Search(workspace, {.text = phrase, .k = count + known.size()})) {
    if (names.size() < count && !known.contains(result.name)) names.push_back(result.name);
  }
  return names;
}

std::vector<std::string> GeneratePrototypes(Workspace& workspace, const ImageOrder& order) {
  workspace.encoder();  // Nothing is ordered that could not then be learned from.
  const std::vector<Image> images = GenerateImages(order);
  const fs::path folder = workspace.library().folder() / "generated";
  MakeFolder(folder);
  std::vector<std::string> files;
  for (const Image& image : images) {
    const std::string png = EncodePng(image);
    files.push_back((folder / (ContentHash(png).substr(0, kNameLength) + ".png")).string());
    WriteFile(files.back(), png);
  }
  return files;
}

std::vector<SkippedFile> Propose(Workspace& workspace, const Lesson& lesson,
                                 std::span<const std::string> images) {
  Library& library = workspace.library();
  const std::string& name = lesson.name;
  std::vector<SkippedFile> skipped = Teach(workspace, lesson);
  if (images.empty()) return skipped;
  const std::set<std::string> judged = ExampleNames(library, name);
  Lesson proposal{name};
  std::vector<StoredExample> proposed;
  for (const std::string& image : images) {
    const Specimen specimen = Locate(&library, image);
    if (judged.contains(specimen.name)) continue;
    proposal.positive.push_back({specimen.name});
    proposed.push_back({specimen.name});
    if (specimen.id != SpecimenId{}) proposed.back().specimen = specimen.id;
  }
  Teach(workspace, proposal);
  SetUnconfirmed(library, GetConcept(library, name).id, proposed, true);
  return skipped;
}

void ConfirmProposals(Workspace& workspace, const std::string& concept_name) {
  Library& library = workspace.library();
  const ConceptId id = GetConcept(library, concept_name).id;
  SetUnconfirmed(library, id, ReadExamples(library, id), false);
}

}  // namespace akin
