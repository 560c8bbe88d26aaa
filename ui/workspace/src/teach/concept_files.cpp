// ExportConcepts and ImportConcepts.

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include "concepts/teaching/concept_set.h"
#include "retrieval/base/error.h"
#include "retrieval/base/files.h"
#include "retrieval/base/parallel.h"
#include "retrieval/base/text.h"
#include "teach/learning.h"
#include "workspace/exporting.h"
#include "workspace/teaching.h"

namespace akin {
namespace {

// The margin is no part of it, since an example's vector and picture are both from within it.
std::string Signature(const EncoderInfo& encoder) {
  return std::format("{} {} {}", encoder.weights_hash.empty() ? encoder.name : encoder.weights_hash,
                     encoder.dimension, encoder.preprocessing);
}

ConceptUpdate PackConcept(const Resolver& resolver, const ConceptSummary& summary) {
  ConceptUpdate packed{summary.name, summary.opposite};
  if (summary.positives + summary.negatives == 0) return packed;
  packed.examples = ReadConcept(resolver, summary).stored;
  const Library& library = resolver.workspace().library();
  ForEachBlock(packed.examples.size(), 1, [&](std::size_t index, std::size_t) {
    StoredExample& example = packed.examples[index];
    if (example.specimen && !example.region) {
      const Specimen specimen = library.Describe(*example.specimen);
      example.vector = resolver.WholeVector(specimen);
      if (!specimen.file.empty()) example.picture = ExamplePicture(library, specimen.name, {});
    }
    // Folders can name patients, so only a file's own name leaves; the number keeps names apart.
    example.image =
        std::format("{} ({})", std::filesystem::path(example.image).filename().string(), index + 1);
  });
  return packed;
}

}  // namespace

void ExportConcepts(Workspace& workspace, std::span<const std::string> names,
                    const std::filesystem::path& file) {
  RequireSafeOutput(workspace.library(), file);
  const Resolver resolver(workspace);
  std::vector<ConceptSummary> chosen;
  for (const std::string& name : names) chosen.push_back(GetConcept(workspace.library(), name));
  if (names.empty()) chosen = ListConcepts(workspace.library());
  if (chosen.empty())
    throw Error("there are no concepts to export; teach one with `akin concept add`");
  ConceptSet set{Signature(resolver.collection().encoder())};
  for (const ConceptSummary& summary : chosen)
    set.concepts.push_back(PackConcept(resolver, summary));
  WriteFile(file, PackConceptSet(std::move(set)));
}

std::vector<std::string> ImportConcepts(Workspace& workspace, const std::filesystem::path& file) {
  const MappedFile bytes(file);
  ConceptSet set;
  try {
    set = UnpackConceptSet(bytes.text());
  } catch (const Error& error) {
    throw FileError(file, error.what());
  }
  const EncoderInfo encoder = workspace.library().encoder().value_or(EncoderInfo{});
  std::set<std::string> taken;
  for (const ConceptSummary& known : ListConcepts(workspace.library()))
    taken.insert(FoldCase(known.name));

  std::vector<std::string> names;
  for (ConceptUpdate& update : set.concepts) {
    const std::string wanted(Trim(update.name));
    for (int number = 2; !taken.insert(FoldCase(Trim(update.name))).second; ++number) {
      update.name = std::format("{} {}", wanted, number);
    }
    names.push_back(update.name);
    for (StoredExample& example : update.examples) {
      const bool usable = set.encoder == Signature(encoder) &&
                          std::ssize(example.vector) == encoder.dimension &&
                          AsVector(example.vector).allFinite();
      if (usable) continue;
      example.vector.clear();
      if (example.picture.empty()) {
        throw FileError(file,
                        std::format("'{}' was taught on imported vectors, and has no pictures "
                                    "for this library's model to learn from",
                                    wanted));
      }
    }
    EmbedPictures(workspace, update.examples);
  }
  UpdateConcepts(workspace.library(), set.concepts);
  return names;
}

}  // namespace akin
