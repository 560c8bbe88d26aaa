#include "classify/calibration.h"

#include <cmath>

#include "concepts/classify/head.h"

namespace akin {
namespace {

constexpr float kFaintest = 1e-4F;
// A difference in loss below this share is taken for chance.
constexpr double kClearlyWorse = 1.05;

// Finds the sharpness at which the labels are likeliest. One row's worth, spread over all classes,
// keeps it finite where every prediction is right.
Calibration Sharpen(Matrix scores, const std::vector<int>& labels,
                    const std::vector<float>& weights, const Vector& gains) {
  Calibration calibration{gains};
  scores.array().rowwise() *= gains.transpose().array();
  double wanted = 0;
  for (Eigen::Index i = 0; i < scores.rows(); ++i) wanted += scores(i, labels[i]);
  wanted += scores.mean() - wanted / scores.rows();
  float low = 0.5F;
  float high = 128;
  for (int step = 0; step < 12; ++step) {
    calibration.sharpness = std::sqrt(low * high);
    const double expected = Softmax(scores, calibration.sharpness).cwiseProduct(scores).sum();
    (expected < wanted ? low : high) = calibration.sharpness;
  }
  Matrix errors = Softmax(scores, calibration.sharpness);
  for (Eigen::Index i = 0; i < errors.rows(); ++i) {
    errors(i, labels[i]) -= 1;
    calibration.loss += weights[i] * errors.row(i).squaredNorm();
  }
  return calibration;
}

}  // namespace

// Ridge regression holds back the scores of small and of difficult classes the most, so that they
// lose close calls. Their scales are evened halfway out, unless that validates clearly worse, as it
// does where some classes are truly rare.
Calibration CalibrateScores(const Matrix& scores, const std::vector<int>& labels,
                            const std::vector<float>& weights) {
  const Vector gains = (scores.array().square().colwise().mean() + kFaintest).rsqrt().sqrt();
  const Calibration evened = Sharpen(scores, labels, weights, gains / gains.mean());
  const Calibration plain = Sharpen(scores, labels, weights, Vector::Ones(scores.cols()));
  return evened.loss > kClearlyWorse * plain.loss ? plain : evened;
}

}  // namespace akin
