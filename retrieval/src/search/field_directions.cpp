#include <algorithm>
#include <cmath>
#include <map>

#include "retrieval/base/sample.h"
#include "retrieval/search/ranking.h"

namespace akin {

Matrix FieldDirections(const Collection& collection, const Column& field) {
  constexpr std::size_t kSampleSize = 20'000;
  const Selection valued =
      collection.all().Where([&](SpecimenId id) { return field.CodeOf(id) != 0; });
  const auto sample = Sample<SpecimenId>(valued.ids(), kSampleSize);
  if (sample.empty()) return {};
  Matrix vectors = collection.Vectors(sample);
  vectors.rowwise() -= vectors.colwise().mean().eval();

  std::map<std::uint32_t, std::vector<Eigen::Index>> groups;
  for (Eigen::Index i = 0; i < vectors.rows(); ++i) groups[field.CodeOf(sample[i])].push_back(i);
  Matrix means = Matrix::Zero(std::ssize(groups), vectors.cols());
  Eigen::Index next = 0;
  for (const auto& [code, members] : groups) {
    for (const Eigen::Index member : members) means.row(next) += vectors.row(member);
    means.row(next++) /= std::sqrt(static_cast<float>(members.size()));
  }

  // A field with many values, such as the slide, must not take the whole space with it.
  const Eigen::Index most = std::max<Eigen::Index>(1, vectors.cols() / 12);
  return FindPrincipalAxes(means).axes.topRows(std::min(means.rows() - 1, most));
}

}  // namespace akin
