#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "retrieval/search/algebra.h"

namespace akin {

// A collection's own space: unit vectors, less their mean, evened out along each principal axis,
// and of unit length again. What all its images share then counts for nothing.
class Space {
 public:
  // Plain cosine.
  explicit Space(int dimension);

  // Each axis is scaled by (variance + damping * mean variance) to the power -1/4. The fewer images
  // the sample comes from, the nearer the space is to plain cosine.
  static Space Fit(Matrix sample, std::size_t images, float damping);

  // Throws Error for values that Pack did not write.
  static Space Unpack(std::span<const float> packed, int dimension);
  std::vector<float> Pack() const;

  int dimension() const { return static_cast<int>(mean_.size()); }

  // Of the projected collection, along each coordinate; the coordinates are uncorrelated.
  const Vector& variances() const { return variances_; }

  // Rows as the model gave them become rows in the space.
  Matrix Project(Matrix stored) const;
  Vector Project(std::span<const float> stored) const;

  // With these two, a stored vector x is scored where it lies, with no projected copy:
  //   direction · Project(x) = scale.gain * (probe.weights · x) - scale.pull * probe.offset
  struct Scale {
    float gain = 0;
    float pull = 0;
  };
  struct Probe {
    Vector weights;
    float offset = 0;
  };
  void Measure(Matrix stored, std::span<Scale> scales) const;
  Probe Aim(const Vector& direction) const;

 private:
  Matrix Whiten(Matrix unit) const;

  Vector mean_;
  Vector variances_;
  Matrix transform_;  // A scaled principal axis a row.
};

}  // namespace akin
