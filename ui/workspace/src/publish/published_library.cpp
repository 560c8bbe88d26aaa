#include <algorithm>
#include <map>

#include "framing.h"
#include "indexer/pipeline/model_view.h"
#include "retrieval/base/error.h"
#include "retrieval/published/publication.h"
#include "search/interpreter.h"
#include "workspace/publishing.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

constexpr std::size_t kRemembered = 64;

}  // namespace

class PublishedLibrary::Edition final : public Interpreter {
 public:
  Edition(const PublishedName& where, const WorkspaceOptions& options)
      : publication_({where.name, where.servers}), options_(options) {}

  bool IsCurrent() const { return publication_.IsCurrent(); }
  void ForgetImages() {
    wholes_.clear();
    regions_.clear();
  }

  const Space& space() const override { return publication_.space(); }
  Matrix Sampled() const override { return publication_.Sample(); }

  std::shared_ptr<const Encoder> Model() const override {
    const EncoderInfo& stored = publication_.encoder();
    if (stored.weights_hash.empty()) {
      throw Error("the published vectors came with no model for other images; name one of them");
    }
    if (!model_) {
      const bool exact = publication_.precision() == "exact";
      model_ = LoadEncoder({.model = stored.name,
                            .precision = exact ? Precision::kExact : Precision::kFast,
                            .device = options_.device,
                            .on_download = options_.on_download});
    }
    RequireSameModel(*model_, stored);
    return model_;
  }

  Matrix Stored(std::span<const SpecimenId> ids) const override {
    const auto named = ids.size() == 1 ? wholes_.find(ids.front()) : wholes_.end();
    if (named == wholes_.end()) return publication_.Stored(ids);
    return AsVector(named->second).transpose();
  }

  Ranking RankFor(const Query& query, Request request) const override {
    PublishedScope scope{.where = query.where,
                         .one_per = query.one_per,
                         .excluded = request.excluded,
                         .exact = request.exact};
    if (!query.image.empty()) {
      const SpecimenId image = request.excluded.front();
      if (HasVector(image) && request.whole.query.rows() > 0)
        scope.image = request.whole.query.row(0);
      scope.other = query.other;
      if (!query.other.empty()) {
        scope.than = HasVector(image) ? std::vector{image} : *TilesOf(query.image);
      }
    }
    return Rank(*publication_.Within(scope), request);
  }

 protected:
  bool has_regions() const override { return publication_.encoder().patches > 0; }
  const Space& segment_space() const override { return publication_.segment_space(); }
  bool HasVector(SpecimenId id) const override { return id != SpecimenId{}; }
  Axis ConceptAxis(const std::string& name) const override { return publication_.Concept(name); }
  const Library* library() const override { return nullptr; }

  Matrix DirectionsOf(const std::string& field) const override {
    return publication_.FieldDirections(field);
  }

  std::optional<double> TileWidth(const Specimen& image) const override {
    if (HasVector(image.id) || image.rect) return std::nullopt;
    const auto tiles = TilesOf(image.name);
    if (tiles->empty()) return std::nullopt;
    const Rect tile = Specimens(std::span(*tiles).first(1)).front().rect.value_or(Rect{});
    return std::max(tile.width, tile.height);
  }

  std::vector<Specimen> Identify(std::span<const std::string> names) const override {
    std::vector<Specimen> specimens;
    for (std::optional<PublishedImage>& image : publication_.Find(names)) {
      if (image) {
        wholes_[image->specimen.id] = std::move(image->whole);
        specimens.push_back(std::move(image->specimen));
        continue;
      }
      const std::string& name = names[specimens.size()];
      // Its links stay, since the names of a slide's tiles may have them.
      specimens.push_back(Locate(nullptr, name));
      specimens.back().name = std::filesystem::absolute(name).string();
    }
    return specimens;
  }

  std::vector<Specimen> Specimens(std::span<const SpecimenId> ids) const override {
    std::vector<Specimen> specimens;
    for (PublishedImage& image : publication_.Read(ids, /*with_regions=*/false)) {
      specimens.push_back(std::move(image.specimen));
    }
    return specimens;
  }

  Segments StoredSegments(const Specimen& specimen) const override {
    ReadRegions({&specimen.id, 1});
    const Regions& regions = regions_.at(specimen.id);
    return {{regions.grid, regions.segment_of_patch,
             ShownPart(specimen, publication_.encoder().margin)},
            SegmentMeans(regions)};
  }

  std::vector<float> SegmentScores(const Vector& part,
                                   std::span<const SpecimenId> ids) const override {
    ReadRegions(ids);
    std::vector<float> scores;
    for (const SpecimenId id : ids) {
      const Vector own = segment_space().Project(SegmentMeans(regions_.at(id))) * part;
      scores.insert(scores.end(), own.begin(), own.end());
    }
    return scores;
  }

  Decoded Look(const Encoder& model, const Specimen& specimen,
               const std::optional<Rect>& crop) const override {
    const Margin& margin = publication_.encoder().margin;
    return Decode(specimen.file,
                  Framing(specimen, ForModel(model, {.crop = crop, .margin = margin})));
  }

  std::shared_ptr<const void> Recall(const std::string& key, Lasts /*lasts*/,
                                     const Memories::Make& make) const override {
    return memories_.Recall(key, {}, make);
  }

 private:
  // A slide is published as its tiles, which stand in for it.
  std::shared_ptr<const std::vector<SpecimenId>> TilesOf(const std::string& image) const {
    return Remember("tiles " + image, Lasts::kWithTheImages,
                    [&] { return publication_.TilesOf(image); });
  }

  void ReadRegions(std::span<const SpecimenId> ids) const {
    segment_space();  // Throws where there are none.
    std::vector<SpecimenId> unread;
    std::ranges::copy_if(ids, std::back_inserter(unread),
                         [&](SpecimenId id) { return !regions_.contains(id); });
    if (unread.empty()) return;
    for (PublishedImage& image : publication_.Read(unread, /*with_regions=*/true)) {
      regions_[image.specimen.id] = std::move(image.regions);
    }
  }

  Publication publication_;
  const WorkspaceOptions& options_;
  mutable std::shared_ptr<const Encoder> model_;
  // Those that the present search has named, and has read.
  mutable std::map<SpecimenId, std::vector<float>> wholes_;
  mutable std::map<SpecimenId, Regions> regions_;
  mutable Memories memories_{kRemembered};
};

PublishedLibrary::PublishedLibrary(PublishedName where, WorkspaceOptions options)
    : where_(std::move(where)), options_(std::move(options)) {}

PublishedLibrary::~PublishedLibrary() = default;

std::vector<Result> PublishedLibrary::Search(const Query& query) {
  // An edition that is replaced, like a server that restarts, fails whatever is asked of it.
  if (edition_) {
    try {
      edition_->ForgetImages();
      return edition_->Search(query);
    } catch (const Error&) {
      if (edition_->IsCurrent()) throw;
    }
    edition_.reset();
  }
  edition_ = std::make_unique<Edition>(where_, options_);
  return edition_->Search(query);
}

}  // namespace akin
