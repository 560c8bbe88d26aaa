#include "search/shortlist.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <limits>
#include <mutex>
#include <thread>
#include <utility>

#include "retrieval/base/parallel.h"

namespace akin {
namespace {

// The first round reads this share of the rows. Each later one reads as many as all before it, and
// half as many once that is a sample large enough to judge by.
constexpr double kFirstShare = 0.035;
constexpr double kLargeShare = 0.09;
// The search ends once a round has added no more than this share of the best. The first few
// rounds are short, and may run dry by chance.
constexpr double kDryYield = 0.02;
constexpr double kEarlyDryYield = 0.01;
constexpr int kEarlyRounds = 3;
// A filter that keeps less may shut out the aim's surroundings. The best of the rest then lie
// scattered, so the search goes on until a round adds none.
constexpr double kNearlyAll = 0.9;
// The best are counted to this depth at least, or a round would run dry by chance.
constexpr std::size_t kFewestJudged = 100;
// How many standard deviations an estimate may lie below the cut and still be scored exactly. Until
// then the cut is itself an estimate, and too high: the best estimates are the luckiest ones.
constexpr float kDoubt = 3;
constexpr float kEarlyDoubt = 4.5F;
constexpr std::size_t kScoredTogether = 128;
// Bounds the exact scoring where images are too alike for their codes to tell apart.
constexpr std::size_t kMostDoubtful = 3000;
// How far a list's best row lies beyond its mean, as a share of its radius. Some aims are best met
// in tight lists and some in wide ones, so each list takes the better of its two places.
constexpr std::array kOptimisms{0.12F, 0.5F};
// A reader repays its thread from this many rows in the index; memory feeds only a few at once.
constexpr std::size_t kRowsPerReader = 100'000;
constexpr std::size_t kMostReaders = 4;

struct Candidate {
  float estimate;
  Row image;
  int round = 0;
};

bool Better(const Candidate& a, const Candidate& b) {
  return a.estimate != b.estimate ? a.estimate > b.estimate : a.image < b.image;
}

// Brings the best `count` to the front, and gives the worst of them.
float Cut(std::span<Candidate> candidates, std::size_t count) {
  const auto last = candidates.begin() + static_cast<std::ptrdiff_t>(count - 1);
  std::ranges::nth_element(candidates, last, Better);
  return last->estimate;
}

// The values' indexes, each in the low half of a key. Plain integers sort several times as fast.
std::vector<std::uint64_t> BestFirst(const Eigen::ArrayXf& values) {
  const Eigen::ArrayXf behind = (values.maxCoeff() - values).abs();  // Whose bits sort as they do.
  std::vector<std::uint64_t> keys(values.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    keys[i] = std::uint64_t{std::bit_cast<std::uint32_t>(behind[i])} << 32 | i;
  }
  std::ranges::sort(keys);
  return keys;
}

class Search {
 public:
  Search(const CodedLists& lists, const ShortlistRequest& request)
      : lists_(lists),
        request_(request),
        scanner_(lists.codebook(), request.direction),
        judged_(std::max(request.count, kFewestJudged)) {}

  std::vector<Row> Run() {
    order_ = Order();
    BeginRound();
    const std::size_t readers =
        std::clamp<std::size_t>(lists_.size() / kRowsPerReader, 1, kMostReaders);
    ForEachBlock(readers, 1, [&](std::size_t, std::size_t) {
      try {
        ReadLists();
      } catch (...) {
        ended_ = true;
        throw;
      }
    });
    return ScoreTheDoubtful();
  }

 private:
  void BeginRound() {
    const double allowed = request_.allowed_share * static_cast<double>(lists_.size());
    const double growth = read_ < kLargeShare * allowed ? 2 : 1.5;
    const double goal = std::max(kFirstShare * allowed, growth * read_ + 1);
    std::size_t end = round_end_;
    while (end < order_.size() && read_ < goal) read_ += AllowedRows(order_[end++]);
    ++round_;
    round_end_ = end;
  }

  // Threads take too long to start for each round, so they wait a few microseconds for whichever of
  // them ends it. No result depends on their timing.
  void ReadLists() {
    std::vector<float> buffer;
    std::vector<Candidate> found;
    while (true) {
      const std::size_t next = taken_++;
      while (next >= round_end_ && !ended_) std::this_thread::yield();
      if (ended_) return;
      const std::size_t end = round_end_;
      found.clear();
      Collect(lists_.Rows(order_[next]), lists_.Scan(scanner_, order_[next], buffer), found);
      if (!found.empty()) Keep(found);
      if (++finished_ < end) continue;
      Prune();
      ended_ = end == order_.size() || RanDry();
      if (!ended_) BeginRound();
    }
  }

  std::vector<Row> ScoreTheDoubtful() {
    std::ranges::sort(kept_, Better);
    std::vector<Candidate> best;
    std::vector<Row> images;
    float floor = std::numeric_limits<float>::lowest();
    for (auto next = kept_.begin(); next != kept_.end() && next->estimate >= floor;) {
      images.clear();
      while (next != kept_.end() && images.size() < std::max(kScoredTogether, request_.count)) {
        images.push_back(next++->image);
      }
      const std::vector<float> scores = request_.score(images);
      for (std::size_t i = 0; i < images.size(); ++i) best.push_back({scores[i], images[i]});
      if (best.size() < request_.count) break;
      const float cut = Cut(best, request_.count);
      best.resize(request_.count);
      floor = cut - kDoubt * Error(cut);
    }
    images.resize(best.size());
    std::ranges::transform(best, images.begin(), &Candidate::image);
    return images;
  }

  std::vector<std::size_t> Order() const {
    const Eigen::ArrayXf lengths = lists_.codebook().lengths;
    const Eigen::ArrayXf along = scanner_.along_centres();
    const Eigen::ArrayXf across = (request_.direction.squaredNorm() - along.square()).max(0);
    Eigen::ArrayXf means = lengths * along;
    for (Eigen::Index list = 0; list < means.size(); ++list) means[list] += UsualOffset(list);
    const Eigen::ArrayXf reaches = ((1 - lengths.square()).max(0) * across).sqrt();
    const std::array orders{BestFirst(means + kOptimisms[0] * reaches),
                            BestFirst(means + kOptimisms[1] * reaches)};
    std::vector<std::size_t> merged;
    std::vector<char> taken(means.size());
    for (std::size_t place = 0; merged.size() < taken.size(); ++place) {
      for (const auto& order : orders) {
        const auto list = static_cast<std::uint32_t>(order[place]);
        if (std::exchange(taken[list], 1) == 0) merged.push_back(list);
      }
    }
    return merged;
  }

  float UsualOffset(std::size_t list) const {
    constexpr std::size_t kSampled = 16;
    const std::span<const Row> rows = lists_.Rows(list);
    if (request_.offsets.empty() || rows.empty()) return 0;
    float sum = 0;
    for (std::size_t i = 0; i < kSampled; ++i) {
      sum += request_.offsets[rows[i * rows.size() / kSampled] / request_.rows_per_image];
    }
    return std::isfinite(sum) ? sum / kSampled : 0;
  }

  // From a sample of them.
  double AllowedRows(std::size_t list) const {
    constexpr std::size_t kEvery = 31;
    const std::span<const Row> rows = lists_.Rows(list);
    if (request_.allowed_share == 1) return static_cast<double>(rows.size());
    double allowed = 0;
    for (std::size_t i = 0; i < rows.size(); i += kEvery) {
      if (request_.allowed(rows[i] / request_.rows_per_image)) allowed += kEvery;
    }
    return allowed;
  }

  void Collect(std::span<const Row> rows, std::span<float> estimates,
               std::vector<Candidate>& found) const {
    const float floor = floor_;
    const int shift = std::countr_zero(request_.rows_per_image);
    if (!request_.offsets.empty()) {
      for (std::size_t i = 0; i < rows.size(); ++i)
        estimates[i] += request_.offsets[rows[i] >> shift];
    }
    if (rows.empty() || AsVector(estimates).maxCoeff() < floor) return;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (estimates[i] >= floor &&
          (request_.allowed_share == 1 || request_.allowed(rows[i] >> shift))) {
        found.push_back({estimates[i], rows[i] >> shift, round_});
      }
    }
  }

  void Keep(const std::vector<Candidate>& found) {
    const std::scoped_lock lock(keeping_);
    kept_.insert(kept_.end(), found.begin(), found.end());
    if (kept_.size() > 2 * std::max(pruned_size_, judged_)) Prune();
  }

  // Leaves the judged ones at the front, and raises the floor.
  void Prune() {
    if (request_.rows_per_image > 1) {
      std::ranges::sort(kept_, [](const Candidate& a, const Candidate& b) {
        return std::tie(a.image, b.estimate, a.round) < std::tie(b.image, a.estimate, b.round);
      });
      kept_.erase(std::ranges::unique(kept_, {}, &Candidate::image).begin(), kept_.end());
    }
    if (kept_.size() > judged_) {
      const std::size_t most = std::min(kept_.size(), judged_ + kMostDoubtful);
      const float crowded = most < kept_.size() ? Cut(kept_, most) : floor_.load();
      kept_.resize(most);
      const float judged = Cut(kept_, judged_);
      const float wanted = Cut(std::span(kept_).first(judged_), request_.count);
      floor_ = std::max(crowded, std::min(judged, wanted - kEarlyDoubt * Error(wanted)));
      std::erase_if(kept_, [&](const Candidate& each) { return each.estimate < floor_; });
    }
    pruned_size_ = kept_.size();
  }

  // A row's gain leaves only the error across it, which shrinks as it nears the aim.
  float Error(float estimate) const {
    const float squared = request_.direction.squaredNorm();
    const float across =
        request_.offsets.empty() ? std::max(squared - estimate * estimate, squared / 50) : squared;
    return std::hypot(lists_.codebook().error * std::sqrt(across), request_.offset_error);
  }

  bool RanDry() const {
    if (kept_.size() < judged_) return false;
    const auto best = std::span(kept_).first(judged_);
    const auto added = static_cast<double>(std::ranges::count(best, round_, &Candidate::round));
    if (request_.allowed_share < kNearlyAll) return added == 0;
    return added <=
           (round_ <= kEarlyRounds ? kEarlyDryYield : kDryYield) * static_cast<double>(judged_);
  }

  const CodedLists& lists_;
  const ShortlistRequest& request_;
  const Scanner scanner_;
  const std::size_t judged_;

  std::vector<std::size_t> order_;
  double read_ = 0;  // Allowed rows, up to the round's end.
  int round_ = 0;
  std::atomic<std::size_t> round_end_ = 0;  // These three count in `order_`.
  std::atomic<std::size_t> taken_ = 0;
  std::atomic<std::size_t> finished_ = 0;
  std::atomic<bool> ended_ = false;

  std::mutex keeping_;
  std::vector<Candidate> kept_;
  std::size_t pruned_size_ = 0;
  std::atomic<float> floor_ = std::numeric_limits<float>::lowest();  // Nothing below it matters.
};

}  // namespace

std::vector<Row> FindShortlist(const CodedLists& lists, const ShortlistRequest& request) {
  return Search(lists, request).Run();
}

void EstimateAll(const CodedLists& lists, const Vector& direction, std::span<float> estimates) {
  const Scanner scanner(lists.codebook(), direction);
  constexpr std::size_t kRowsPerTask = 16'000;
  const std::size_t per_task = kRowsPerTask * lists.list_count() / lists.size() + 1;
  ForEachBlock(lists.list_count(), per_task, [&](std::size_t first, std::size_t count) {
    std::vector<float> buffer;
    for (std::size_t list = first; list < first + count; ++list) {
      const float* estimate = lists.Scan(scanner, list, buffer).data();
      for (const Row row : lists.Rows(list)) estimates[row] = *estimate++;
    }
  });
}

}  // namespace akin
