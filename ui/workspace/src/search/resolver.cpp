#include "search/resolver.h"

#include <utility>

#include "indexer/pipeline/tiling.h"
#include "search/locate_all.h"
#include "teach/learning.h"
#include "workspace/viewing.h"

namespace akin {

Request Resolver::Narrowed(const Query& query, Request request) const {
  if (const auto within = std::exchange(request.among, workspace_.selection(query.where))) {
    request.among = std::make_shared<Selection>(
        within->Where([&](SpecimenId id) { return request.among->Holds(id); }));
  }
  const auto keep = [&](const auto& test) {
    request.among = std::make_shared<Selection>(request.among->Where(test));
  };
  // Indexing may have committed since this state was taken.
  if (workspace_.library().revision().specimens != collection_->revision()) {
    keep([&](SpecimenId id) { return collection_->Holds(id); });
  }
  if (!query.one_per.empty()) request.one_per = workspace_.column(query.one_per);
  if (!query.other.empty() && !query.image.empty()) {
    const auto column = workspace_.column(query.other);
    // An image without a value is a group by itself.
    const std::uint32_t own = column->CodeOf(request.excluded.front());
    if (own != 0) keep([&](SpecimenId id) { return column->CodeOf(id) != own; });
  }
  return request;
}

Ranking Resolver::RankFor(const Query& query, Request request) const {
  return Rank(*collection_, Narrowed(query, std::move(request)));
}

Matrix Resolver::Stored(std::span<const SpecimenId> ids) const {
  Matrix rows(ids.size(), space().dimension());
  for (Eigen::Index i = 0; i < rows.rows(); ++i)
    rows.row(i) = AsVector(collection_->Stored(ids[i]));
  return rows;
}

std::vector<Specimen> Resolver::Identify(std::span<const std::string> names) const {
  return LocateAll(*library(), names);
}

std::vector<Specimen> Resolver::Specimens(std::span<const SpecimenId> ids) const {
  return library()->Describe(ids);
}

Interpreter::Segments Resolver::StoredSegments(const Specimen& specimen) const {
  return {MapSegments(*collection_, specimen), collection_->StoredSegments(specimen.id)};
}

std::vector<float> Resolver::SegmentScores(const Vector& part,
                                           std::span<const SpecimenId> ids) const {
  return collection_->SegmentScores(part, ids);
}

Axis Resolver::ConceptAxis(const std::string& name) const { return LearnAxis(*this, name); }

Matrix Resolver::DirectionsOf(const std::string& field) const {
  const Revision version{collection_->revision(), library()->revision().fields};
  return *workspace_.Remember("directions " + field, version, [&] {
    return FieldDirections(*collection_, *workspace_.column(field));
  });
}

std::optional<double> Resolver::TileWidth(const Specimen& image) const {
  const auto slide = image.rect ? std::nullopt : FindSlide(*library(), image.id);
  return slide ? std::optional<double>(slide->recipe.width) : std::nullopt;
}

Decoded Resolver::Look(const Encoder& model, const Specimen& specimen,
                       const std::optional<Rect>& crop) const {
  return ViewAsModel(library(), model, specimen.name, crop);
}

std::shared_ptr<const void> Resolver::Recall(const std::string& key, Lasts lasts,
                                             const Memories::Make& make) const {
  const Revision version{lasts == Lasts::kWithTheModel ? collection_->encoder_number()
                                                       : collection_->revision()};
  return *workspace_.Remember(key, version, make);
}

}  // namespace akin
