#pragma once

#include "retrieval/search/algebra.h"

namespace akin {

// Spherical k-means on unit rows, seeded as k-means++ is. Returns up to `count` unit centres.
Matrix FindCentres(const Matrix& rows, std::size_t count);

}  // namespace akin
