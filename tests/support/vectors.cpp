#include "support/vectors.h"

#include <random>

#include "retrieval/search/collection.h"

namespace akin {

std::vector<float> ClusteredVectors(const ClusterOptions& options) {
  std::mt19937 random(options.seed);
  std::normal_distribution<float> normal;
  std::vector<float> centres(options.clusters * options.dimension);
  for (float& value : centres) value = 1 + normal(random);
  std::vector<float> rows(options.count * options.dimension);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i] = centres[i % centres.size()] + options.noise * normal(random);
  }
  return rows;
}

std::vector<SpecimenId> ImportRows(Library& library, const std::vector<float>& rows,
                                   std::size_t dimension, std::size_t first) {
  std::vector<std::string> names(rows.size() / dimension);
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = "v" + std::to_string(first + i);
  LibraryWriter writer(library);
  writer.UseEncoder({.name = "test", .dimension = static_cast<int>(dimension)});
  std::vector<SpecimenId> ids = writer.Import(names, rows);
  Collection::Prepare(writer);
  return ids;
}

}  // namespace akin
