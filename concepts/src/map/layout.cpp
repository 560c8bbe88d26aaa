#include "concepts/map/layout.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "retrieval/base/parallel.h"
#include "retrieval/base/sample.h"
#include "retrieval/search/collection.h"
#include "retrieval/search/neighbour_graph.h"

namespace akin {
namespace {

constexpr std::size_t kAxisSample = 2000;
constexpr std::size_t kNeighbours = 12;
constexpr int kRepulsionsPerEdge = 4;
constexpr int kLayoutsShown = 10;
constexpr float kMiddle = 10;  // Of the square that the points start in.
constexpr float kGravity = 0.01F;
constexpr float kElbowRoom = 0.6F;  // Squared. Closer neighbours are hardly drawn together.

// A large collection finds its neighbours along fewer axes, and settles in fewer passes.
constexpr std::size_t kLargeCollection = 10'000;
constexpr Eigen::Index kAxesOfLarge = 64;

Matrix MainAxes(const Collection& collection) {
  const std::vector<SpecimenId>& all = collection.specimens();
  std::vector<SpecimenId> sample(std::min(all.size(), kAxisSample));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = all[i * all.size() / sample.size()];
  Matrix rows = collection.Vectors(sample);
  rows.rowwise() -= rows.colwise().mean().eval();
  return FindPrincipalAxes(rows).axes;
}

Matrix UnitRows(const Collection& collection, std::span<const SpecimenId> ids, const Matrix& axes) {
  if (collection.specimens().size() < kLargeCollection) return collection.Vectors(ids);
  constexpr std::size_t kBlock = 1000;
  const Matrix kept = axes.topRows(std::min(kAxesOfLarge, axes.rows()));
  Matrix rows(std::ssize(ids), kept.rows());
  ForEachBlock(ids.size(), kBlock, [&](std::size_t first, std::size_t count) {
    rows.middleRows(static_cast<Eigen::Index>(first), static_cast<Eigen::Index>(count)) =
        Similarities(collection.Vectors(ids.subspan(first, count)), kept);
  });
  NormalizeRows(rows);
  return rows;
}

// Where an image stands: at or beside one of those that are laid out.
struct Seat {
  std::uint32_t host = 0;
  MapPoint offset;
};

// Beside Collection::specimens. A host's guests wind round it as a sunflower's seeds do, so that
// zooming in parts them all.
std::vector<Seat> SeatAll(const Collection& collection, std::span<const SpecimenId> hosts,
                          const Matrix& host_rows, const Matrix& axes,
                          const std::stop_token& stop) {
  constexpr std::size_t kAtOnce = 100'000;
  constexpr float kGap = 0.02F;
  constexpr float kGoldenAngle = 2.39996F;
  const std::vector<SpecimenId>& all = collection.specimens();
  std::vector<Seat> seats(all.size());
  std::vector<float> guest_counts(hosts.size());
  for (std::uint32_t i = 0, next_host = 0; i < all.size() && !stop.stop_requested();) {
    std::vector<SpecimenId> guests;
    std::vector<Seat*> open;
    for (; i < all.size() && guests.size() < kAtOnce; ++i) {
      if (next_host < hosts.size() && all[i] == hosts[next_host]) {
        seats[i].host = next_host++;
      } else {
        guests.push_back(all[i]);
        open.push_back(&seats[i]);
      }
    }
    if (guests.empty()) break;
    const auto nearest = NearestRowOfEach(UnitRows(collection, guests, axes), host_rows, stop);
    for (std::size_t guest = 0; guest < guests.size(); ++guest) {
      const float turn = ++guest_counts[nearest[guest]];
      const float radius = kGap * std::sqrt(turn);
      *open[guest] = {
          nearest[guest],
          {radius * std::cos(turn * kGoldenAngle), radius * std::sin(turn * kGoldenAngle)}};
    }
  }
  return seats;
}

std::vector<MapPoint> PointsOf(std::span<const Seat> seats, std::span<const MapPoint> hosts) {
  std::vector<MapPoint> points(seats.size());
  std::ranges::transform(seats, points.begin(), [&](const Seat& seat) {
    return MapPoint{hosts[seat.host].x + seat.offset.x, hosts[seat.host].y + seat.offset.y};
  });
  return points;
}

std::vector<MapPoint> PrincipalPoints(const Collection& collection, std::span<const SpecimenId> ids,
                                      const Matrix& axes) {
  const std::vector<float> x = collection.Scores(axes.row(0).transpose(), ids);
  const std::vector<float> y =
      collection.Scores(axes.row(std::min<Eigen::Index>(1, axes.rows() - 1)).transpose(), ids);
  std::vector<MapPoint> points(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) points[i] = {x[i], y[i]};
  return points;
}

// Centred in a square of that side, and of the same shape.
std::vector<MapPoint> FitToSquare(std::vector<MapPoint> points, float side) {
  const auto [left, right] = std::ranges::minmax(points, {}, &MapPoint::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &MapPoint::y);
  const float scale = side / std::max({right.x - left.x, bottom.y - top.y, 1e-6F});
  for (MapPoint& point : points) {
    point = {std::clamp((point.x - (left.x + right.x) / 2) * scale + side / 2, 0.0F, side),
             std::clamp((point.y - (top.y + bottom.y) / 2) * scale + side / 2, 0.0F, side)};
  }
  return points;
}

// One pass of UMAP's descent (McInnes, Healy and Melville, 2018) with the kernel 1 / (1 + d²): an
// edge draws its ends together, the nearer neighbours more often, and random points push apart.
void Relax(std::vector<MapPoint>& points, std::span<const GraphEdge> edges, int pass, float rate,
           std::minstd_rand& random) {
  const auto step = [rate](float force) { return rate * std::clamp(force, -4.0F, 4.0F); };
  // Without a little gravity, a few odd images drift off and leave the rest a corner of the map.
  const float kept = 1 - rate * kGravity;
  for (MapPoint& point : points)
    point = {kMiddle + (point.x - kMiddle) * kept, kMiddle + (point.y - kMiddle) * kept};
  for (const GraphEdge& edge : edges) {
    if ((pass + edge.from) % (1 + edge.rank / 3) != 0) continue;
    MapPoint& point = points[edge.from];
    MapPoint& neighbour = points[edge.to];
    float dx = point.x - neighbour.x;
    float dy = point.y - neighbour.y;
    const float apart = dx * dx + dy * dy;
    const float pull = -2 / (1 + apart) * apart / (apart + kElbowRoom);
    point = {point.x + step(pull * dx), point.y + step(pull * dy)};
    neighbour = {neighbour.x - step(pull * dx), neighbour.y - step(pull * dy)};
    for (int i = 0; i < kRepulsionsPerEdge; ++i) {
      const MapPoint other = points[random() * std::uint64_t{points.size()} >> 31];
      dx = point.x - other.x;
      dy = point.y - other.y;
      const float squared = dx * dx + dy * dy;
      const float push = 2 / ((0.001F + squared) * (1 + squared));
      point = {point.x + step(push * dx), point.y + step(push * dy)};
    }
  }
}

}  // namespace

void LayOutMap(const Collection& collection, const ShowLayout& show, const std::stop_token& stop,
               std::size_t most_moved) {
  const std::vector<SpecimenId>& all = collection.specimens();
  if (all.empty()) return show({}, 1);
  const Matrix axes = MainAxes(collection);
  const bool too_few = all.size() <= kNeighbours;
  show(FitToSquare(PrincipalPoints(collection, all, axes), 1), too_few ? 1 : 0);
  if (too_few) return;

  // In a small collection, fewer neighbours keep its groups apart.
  const std::size_t neighbours = std::clamp<std::size_t>(all.size() / 25, 3, kNeighbours);
  const std::vector<SpecimenId> hosts = Sample<SpecimenId>(all, most_moved);
  const Matrix rows = UnitRows(collection, hosts, axes);
  const std::vector<GraphEdge> edges = NeighbourGraph(rows, neighbours, stop);
  const std::vector<Seat> seats = SeatAll(collection, hosts, rows, axes, stop);
  const int passes = all.size() < kLargeCollection ? 500 : 150;
  std::vector<MapPoint> points = FitToSquare(PrincipalPoints(collection, hosts, axes), 2 * kMiddle);
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): the map is to be repeatable.
  for (int pass = 1; pass <= passes && !stop.stop_requested(); ++pass) {
    Relax(points, edges, pass, 1 - static_cast<float>(pass - 1) / passes, random);
    if (pass % (passes / kLayoutsShown) == 0) {
      show(FitToSquare(PointsOf(seats, points), 1), 1.0 * pass / passes);
    }
  }
}

}  // namespace akin
