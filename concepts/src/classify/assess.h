#pragma once

#include "concepts/classify/training.h"

namespace akin {

// `probabilities` has a row for each of `rows`.
std::vector<Doubt> ListDoubts(const TrainingSet& set, const RowList& rows,
                              const Matrix& probabilities);

// All but the signals and the learning curve.
Assessment AssessHead(const TrainingSet& set, const RowList& rows, const Matrix& probabilities);

std::vector<SignalScore> AssessSignals(const TrustModel& trust,
                                       std::span<const Judgement> judgements,
                                       const std::vector<bool>& right);

}  // namespace akin
