#include "retrieval/search/neighbour_graph.h"

#include <algorithm>
#include <limits>

#include "retrieval/base/parallel.h"
#include "retrieval/base/sample.h"
#include "search/vector_index.h"

namespace akin {
namespace {

constexpr std::size_t kMostExactRows = 6800;
constexpr std::size_t kMostExactCentres = 1500;
constexpr std::size_t kRowsPerList = 256;
constexpr std::size_t kFewestLists = 32;
constexpr std::size_t kListsRead = 8;
constexpr std::size_t kTrainingRowsPerList = 32;
constexpr int kTrainingRounds = 5;
constexpr std::size_t kQueriesAtOnce = 512;
constexpr std::size_t kRowsAtOnce = 1024;

std::span<const Row> TakeSome(std::span<const Row>& rest, std::size_t most) {
  const auto some = rest.first(std::min(most, rest.size()));
  rest = rest.subspan(some.size());
  return some;
}

struct Found {
  float score = std::numeric_limits<float>::lowest();
  Row row = std::numeric_limits<Row>::max();

  bool exists() const { return row != Found().row; }
};

// Each query's best rows so far, the best first.
class Nearest {
 public:
  Nearest(std::size_t queries, std::size_t count) : count_(count), found_(queries * count) {}

  std::span<const Found> Of(std::size_t query) const { return {&found_[query * count_], count_}; }

  // Safe on several threads, for different queries.
  void Compare(const Matrix& queries, std::span<const Row> asked, const Matrix& rows,
               std::span<const Row> among) {
    const Matrix some = queries(asked, Eigen::placeholders::all);
    while (!among.empty()) {
      const auto next = TakeSome(among, kRowsAtOnce);
      const Matrix scores = Similarities(some, rows(next, Eigen::placeholders::all));
      for (Eigen::Index i = 0; i < scores.rows(); ++i) {
        const std::span best(&found_[asked[i] * count_], count_);
        if (scores.row(i).maxCoeff() <= best.back().score) continue;
        for (Eigen::Index j = 0; j < scores.cols(); ++j) Offer({scores(i, j), next[j]}, best);
      }
    }
  }

 private:
  static void Offer(Found offered, std::span<Found> best) {
    if (!(offered.score > best.back().score)) return;
    auto place = best.end() - 1;
    for (; place != best.begin() && place[-1].score < offered.score; --place) *place = place[-1];
    *place = offered;
  }

  std::size_t count_;
  std::vector<Found> found_;
};

using Lists = std::vector<std::vector<Row>>;

// The queries, by the row that each has in that place.
Lists ListBy(const Nearest& nearest, std::size_t place, std::size_t queries, std::size_t rows) {
  Lists lists(rows);
  for (Row query = 0; query < queries; ++query) {
    const Found found = nearest.Of(query)[place];
    if (found.exists()) lists[found.row].push_back(query);
  }
  return lists;
}

// Rows are put in lists around centres, and a query reads the lists of its nearest centres. Those
// are found in the same way, so a query costs much the same however many rows there are. All who
// read a list do so in one matrix product; FAISS takes them one at a time, and waits for memory.
class Finder {
 public:
  explicit Finder(const std::stop_token& stop) : stop_(stop) {}

  Nearest Find(const Matrix& queries, const Matrix& rows, std::size_t count,
               std::size_t most_exact = kMostExactCentres) const {
    const auto size = static_cast<std::size_t>(rows.rows());
    const auto asking = static_cast<std::size_t>(queries.rows());
    Nearest nearest(asking, count);
    if (size <= most_exact) {
      const std::vector<Row> all = RowRange(0, size);
      ForEachBlock(asking, kQueriesAtOnce, [&](std::size_t first, std::size_t some) {
        if (!stop_.stop_requested()) nearest.Compare(queries, RowRange(first, some), rows, all);
      });
      return nearest;
    }
    const std::size_t lists = std::max(size / kRowsPerList, kFewestLists);
    const Matrix centres = Centres(rows, lists);
    const Nearest read = Find(queries, centres, kListsRead);
    const Lists members = ListBy(&queries == &rows ? read : Find(rows, centres, 1), 0, size, lists);
    // A query has one list in each place, so no two threads share it.
    for (std::size_t place = 0; place < kListsRead; ++place) {
      const Lists readers = ListBy(read, place, asking, lists);
      ForEachBlock(lists, 1, [&](std::size_t list, std::size_t) {
        for (std::span<const Row> rest = readers[list]; !rest.empty() && !stop_.stop_requested();) {
          nearest.Compare(queries, TakeSome(rest, kQueriesAtOnce), rows, members[list]);
        }
      });
    }
    return nearest;
  }

 private:
  // Spherical k-means, on a sample.
  Matrix Centres(const Matrix& rows, std::size_t count) const {
    const auto sample_of = [](const Matrix& from, std::size_t size) -> Matrix {
      return from(Sample<Row>(RowRange(0, from.rows()), size), Eigen::placeholders::all);
    };
    const Matrix sample = sample_of(rows, kTrainingRowsPerList * count);
    Matrix centres = sample_of(sample, count);
    for (int round = 0; round < kTrainingRounds; ++round) {
      const Lists members = ListBy(Find(sample, centres, 1), 0, sample.rows(), count);
      for (Eigen::Index list = 0; list < centres.rows(); ++list) {
        if (!members[list].empty()) centres.row(list).setZero();
        for (const Row row : members[list]) centres.row(list) += sample.row(row);
      }
      NormalizeRows(centres);
    }
    return centres;
  }

  const std::stop_token& stop_;
};

}  // namespace

std::vector<GraphEdge> NeighbourGraph(const Matrix& rows, std::size_t count,
                                      const std::stop_token& stop) {
  // A row finds itself too.
  const Nearest nearest = Finder(stop).Find(rows, rows, count + 1, kMostExactRows);
  std::vector<GraphEdge> edges;
  edges.reserve(rows.rows() * count);
  for (Row row = 0; row < rows.rows(); ++row) {
    for (std::uint32_t rank = 0; const Found& found : nearest.Of(row)) {
      if (found.exists() && found.row != row && rank < count) {
        edges.push_back({row, found.row, rank++});
      }
    }
  }
  return edges;
}

std::vector<std::uint32_t> NearestRowOfEach(const Matrix& queries, const Matrix& rows,
                                            const std::stop_token& stop) {
  const Nearest nearest = Finder(stop).Find(queries, rows, 1);
  std::vector<std::uint32_t> found(queries.rows());
  for (std::size_t query = 0; query < found.size(); ++query) {
    if (const Found best = nearest.Of(query).front(); best.exists()) found[query] = best.row;
  }
  return found;
}

}  // namespace akin
