#include "teach/learning.h"

#include <algorithm>
#include <format>

#include "indexer/pipeline/model_view.h"
#include "retrieval/base/error.h"
#include "retrieval/base/parallel.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

bool NeedsVector(const StoredExample& example) {
  return example.vector.empty() && !example.picture.empty();
}

}  // namespace

std::string ExamplePicture(const Library& library, const std::string& image,
                           const std::optional<Rect>& region) {
  constexpr int kLongestSide = 512;
  constexpr int kQuality = 95;
  return EncodeJpeg(View(&library, image, {region, /*within_margin=*/true, kLongestSide}).image,
                    kQuality);
}

void EmbedPictures(Workspace& workspace, std::vector<StoredExample>& examples) {
  if (std::ranges::none_of(examples, NeedsVector)) return;
  const auto encoder = workspace.encoder();
  ForEachBlock(examples.size(), 1, [&](std::size_t index, std::size_t) {
    StoredExample& example = examples[index];
    if (!NeedsVector(example)) return;
    const Image image = DecodeBytes(example.picture, ForModel(*encoder)).image;
    example.vector = encoder->Embed({&image, 1}, /*with_regions=*/false).front().whole;
  });
}

ConceptExamples ReadConcept(const Resolver& resolver, const ConceptSummary& summary) {
  const Collection& collection = resolver.collection();
  Library& library = resolver.workspace().library();
  ConceptExamples read{ReadExamples(library, summary.id)};
  if (std::ranges::any_of(read.stored, NeedsVector)) {  // The library has taken another model.
    EmbedPictures(resolver.workspace(), read.stored);
    const ConceptUpdate update{.name = summary.name, .examples = read.stored};
    UpdateConcepts(library, {&update, 1});
  }
  const auto vector_of = [&](const StoredExample& example) {
    const bool follows =
        example.specimen && !example.region && collection.HasVector(*example.specimen);
    return follows ? collection.Stored(*example.specimen) : std::span(example.vector);
  };
  std::erase_if(read.stored, [&](const StoredExample& example) {
    return std::ssize(vector_of(example)) != collection.space().dimension();
  });

  Matrix rows(read.stored.size(), collection.space().dimension());
  for (Eigen::Index i = 0; i < rows.rows(); ++i) {
    const StoredExample& example = read.stored[i];
    rows.row(i) = AsVector(vector_of(example));
    read.labelled.positive.push_back(example.positive);
    if (example.specimen) read.specimens.push_back(*example.specimen);
  }
  if (read.stored.empty()) {
    throw Error(
        std::format("the concept '{}' has no usable examples; add some with "
                    "`akin concept add`",
                    summary.name));
  }
  read.labelled.rows = collection.space().Project(std::move(rows));
  FillFromCollection(read.labelled, collection, read.specimens);
  return read;
}

Axis LearnAxis(const Resolver& resolver, const std::string& name) {
  Workspace& workspace = resolver.workspace();
  const Revision version{.specimens = resolver.collection().revision(),
                         .concepts = workspace.library().revision().concepts};
  return *workspace.Remember("axis " + name, version, [&] {
    return FitConcept(resolver.collection(),
                      ReadConcept(resolver, GetConcept(workspace.library(), name)).labelled);
  });
}

}  // namespace akin
