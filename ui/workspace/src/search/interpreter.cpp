#include "search/interpreter.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include "indexer/scan/edited.h"
#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "search/phrase.h"

namespace akin {
namespace {

std::function<bool(Point)> ShapeOf(const Query& query) {
  return [&brush = query.brush](Point point) {
    return brush.empty() || std::ranges::any_of(brush, [point](const Dab& dab) {
             const double across = point.x - dab.centre.x;
             const double down = point.y - dab.centre.y;
             return across * across + down * down <= dab.radius * dab.radius;
           });
  };
}

// All of a slide is too coarse a setting for a region of it, so a tile's width of it stands in.
Rect TileAround(const Rect& box, double width) {
  const double side = std::max({width, box.width, box.height});
  return Rect{box.x + (box.width - side) / 2, box.y + (box.height - side) / 2, side, side};
}

}  // namespace

void RequireSameModel(const Encoder& model, const EncoderInfo& stored) {
  if (model.info().weights_hash != stored.weights_hash ||
      model.info().preprocessing != stored.preprocessing) {
    throw Error(
        std::format("the model {} has changed since it made this library's vectors; put "
                    "the old one back, or run `akin index --replace`",
                    stored.name));
  }
}

std::vector<Result> Interpreter::Search(const Query& query, const Selection* within) const {
  Request request = Interpret(query);
  request.among = {std::shared_ptr<void>(), within};
  if (!Trim(query.text).empty() && request.excluded.empty() && request.sliders.size() == 1 &&
      query.ignore.empty()) {
    return Describe(RankByPhrase(*this, query, request));
  }
  const auto [hits, part] = RankFor(query, request);
  return Describe(hits, part);
}

Request Interpreter::Interpret(const Query& query) const {
  Validate(query);
  Request request{.k = query.k, .exact = query.exact};
  for (const auto& [name, strength] : query.concepts) {
    const Axis axis = ConceptAxis(name);
    if (strength != 0) request.sliders.push_back({axis, static_cast<float>(strength)});
  }
  for (const std::string& field : query.ignore) {
    request.ignored = Stack(request.ignored, DirectionsOf(field));
  }
  request.ignored = Orthonormalize(std::move(request.ignored));
  if (!query.image.empty()) {
    Specimen image = Identify({&query.image, 1}).front();
    request.excluded.push_back(image.id);
    // The stored vectors of an edited file are stale.
    if (library() != nullptr && WasEdited(*library(), image)) image.id = {};
    if (RegionBox(query)) {
      InterpretRegion(query, image, request);
    } else {
      request.whole.query = space().Project(WholeVector(image)).transpose();
    }
  }
  InterpretMarks(query, request);
  if (!Trim(query.text).empty()) AddPhrase(*this, query.text, request);
  return request;
}

std::vector<Result> Interpreter::Describe(std::span<const Hit> hits, const Vector& part) const {
  const std::vector<SpecimenId> ids = IdsOf(hits);
  std::vector<Specimen> specimens = Specimens(ids);
  std::vector<float> parts;
  if (part.size() > 0) parts = SegmentScores(part, ids);
  std::vector<Result> results;
  results.reserve(hits.size());
  for (std::size_t i = 0; i < hits.size(); ++i) {
    Result& result = results.emplace_back(ids[i], std::move(specimens[i].name), hits[i].score);
    if (parts.empty()) continue;
    const auto [region, point] =
        LocateMatch(StoredSegments(specimens[i]).map,
                    std::span(parts).subspan(i * kSegmentsPerImage, kSegmentsPerImage));
    result.region = region;
    result.point = point;
  }
  return results;
}

std::vector<float> Interpreter::WholeVector(const Specimen& specimen) const {
  if (!HasVector(specimen.id)) return See(specimen, std::nullopt)->embedding.whole;
  const Matrix stored = Stored({&specimen.id, 1});
  return {stored.data(), stored.data() + stored.size()};
}

Interpreter::Segments Interpreter::Seen::segments() const {
  const Regions& regions = embedding.regions;
  return {{regions.grid, regions.segment_of_patch, shown}, SegmentMeans(regions)};
}

std::shared_ptr<const Interpreter::Seen> Interpreter::See(const Specimen& specimen,
                                                          const std::optional<Rect>& crop) const {
  const Rect box = crop.value_or(Rect{});
  std::error_code absent;
  const auto modified = std::filesystem::last_write_time(specimen.file, absent);
  const std::string key = std::format("seen {} {} {} {} {} {}", specimen.name, box.x, box.y,
                                      box.width, box.height, modified.time_since_epoch().count());
  return Remember(key, Lasts::kWithTheModel, [&] {
    const auto model = Model();
    const Decoded view = Look(*model, specimen, crop);
    return Seen{model->Embed({&view.image, 1}, has_regions()).front(), view.shown};
  });
}

Interpreter::Segments Interpreter::SegmentsOf(const Specimen& specimen) const {
  return HasVector(specimen.id) ? StoredSegments(specimen)
                                : See(specimen, std::nullopt)->segments();
}

void Interpreter::InterpretRegion(const Query& query, const Specimen& image,
                                  Request& request) const {
  const Space& parts = segment_space();
  const Rect box = *RegionBox(query);
  Validate(box);
  const auto crop = See(image, box);
  const auto tile = TileWidth(image);
  const Segments setting =
      tile ? See(image, TileAround(box, *tile))->segments() : SegmentsOf(image);

  // The part both as the model sees it alone and as it lies in its image.
  Vector part = Vector::Zero(parts.dimension());
  for (const Segments& segments : {crop->segments(), setting}) {
    const Vector shares = SegmentShares(segments.map, box, ShapeOf(query));
    if (shares.isZero()) continue;
    const Vector mean = segments.stored.transpose() * shares;
    part += parts.Project(std::span(mean.data(), mean.size()));
  }
  if (part.isZero()) throw Error("the brush covers none of the image; draw on the image itself");
  request.parts.query = part.normalized().transpose();
  request.whole.query = space().Project(crop->embedding.whole).transpose();
}

void Interpreter::InterpretMarks(const Query& query, Request& request) const {
  const bool by_region = !request.parts.empty();
  std::set<std::string> liked;
  const auto resolve = [&](const std::vector<Mark>& marks, bool like) {
    if (marks.empty()) return Matrix();
    std::vector<std::string> names(marks.size());
    std::ranges::transform(marks, names.begin(), &Mark::image);
    const std::vector<Specimen> specimens = Identify(names);
    Matrix stored(marks.size(), space().dimension());
    for (Eigen::Index i = 0; i < stored.rows(); ++i) {
      const Specimen& specimen = specimens[i];
      if (like) liked.insert(specimen.name);
      if (!like && liked.contains(specimen.name)) {
        throw UsageError(specimen.name + " is marked both like and unlike; keep one mark");
      }
      request.excluded.push_back(specimen.id);
      stored.row(i) = by_region ? MarkedPart(specimen, marks[i], request.parts.query.row(0))
                                : Vector(AsVector(WholeVector(specimen)));
    }
    return (by_region ? segment_space() : space()).Project(std::move(stored));
  };
  Evidence& evidence = by_region ? request.parts : request.whole;
  evidence.likes = resolve(query.like, true);
  evidence.unlikes = resolve(query.unlike, false);
}

Vector Interpreter::MarkedPart(const Specimen& specimen, const Mark& mark,
                               const Vector& query_part) const {
  const Segments segments = SegmentsOf(specimen);
  if (mark.point) return segments.stored.row(segments.map.SegmentAt(*mark.point));
  const Vector scores = HasVector(specimen.id)
                            ? Vector(AsVector(SegmentScores(query_part, {&specimen.id, 1})))
                            : segment_space().Project(segments.stored) * query_part;
  return segments.stored.row(std::ranges::max_element(scores) - scores.begin());
}

}  // namespace akin
