#include "retrieval/search/neighbour_graph.h"

#include <faiss/IndexFlat.h>
#include <faiss/IndexIVFFlat.h>

#include <algorithm>

namespace akin {
namespace {

constexpr faiss::idx_t kRowsPerList = 400;
constexpr faiss::idx_t kListsRead = 8;
constexpr faiss::idx_t kRowsPerBatch = 2048;

std::vector<GraphEdge> SearchAll(const faiss::Index& index, const Matrix& rows, std::size_t count,
                                 const std::stop_token& stop) {
  const auto wanted = static_cast<faiss::idx_t>(count) + 1;  // A row finds itself too.
  std::vector<float> scores(kRowsPerBatch * wanted);
  std::vector<faiss::idx_t> found(scores.size());
  std::vector<GraphEdge> edges;
  for (faiss::idx_t first = 0; first < rows.rows() && !stop.stop_requested();
       first += kRowsPerBatch) {
    const faiss::idx_t batch = std::min<faiss::idx_t>(kRowsPerBatch, rows.rows() - first);
    index.search(batch, rows.row(first).data(), wanted, scores.data(), found.data());
    for (faiss::idx_t i = 0; i < batch; ++i) {
      GraphEdge edge{.from = static_cast<std::uint32_t>(first + i)};
      for (const faiss::idx_t other : std::span(found).subspan(i * wanted, wanted)) {
        if (other < 0 || other == first + i || edge.rank == count) continue;
        edge.to = static_cast<std::uint32_t>(other);
        edges.push_back(edge);
        ++edge.rank;
      }
    }
  }
  return edges;
}

}  // namespace

std::vector<GraphEdge> NeighbourGraph(const Matrix& rows, std::size_t count,
                                      const std::stop_token& stop) {
  faiss::IndexFlatIP flat(rows.cols());
  const faiss::idx_t lists = rows.rows() / kRowsPerList;
  if (lists <= 2 * kListsRead) {
    flat.add(rows.rows(), rows.data());
    return SearchAll(flat, rows, count, stop);
  }
  faiss::IndexIVFFlat index(&flat, rows.cols(), lists, faiss::METRIC_INNER_PRODUCT);
  index.cp.spherical = true;
  index.cp.niter = 6;
  index.cp.max_points_per_centroid = 64;
  index.nprobe = kListsRead;
  index.train(rows.rows(), rows.data());
  index.add(rows.rows(), rows.data());
  return SearchAll(index, rows, count, stop);
}

}  // namespace akin
