#pragma once

#include <Eigen/Core>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "retrieval/store/library.h"

namespace akin {

using Vector = Eigen::VectorXf;
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// The images that a library held at one moment, as unit vectors in the collection's own space.
class Collection {
 public:
  // Those that have a vector and are not missing, by rising id.
  const std::vector<SpecimenId>& specimens() const;
  bool Holds(SpecimenId specimen) const;

  // A row for each.
  Matrix Vectors(std::span<const SpecimenId> specimens) const;
};

}  // namespace akin
