#include "retrieval/search/collection.h"

#include <algorithm>

#include "search/collection_state.h"

namespace akin {

Collection::Collection(const Library& library, const Collection* earlier) {
  const State* before = earlier != nullptr ? earlier->state_.get() : nullptr;
  state_ = std::make_unique<State>(library, before);
  state_->OpenWhole(before);
}

Collection::~Collection() = default;

std::int64_t Collection::revision() const { return state_->revision; }
const EncoderInfo& Collection::encoder() const { return state_->encoder.info; }
const Space& Collection::space() const { return *state_->whole_space; }
std::int64_t Collection::encoder_number() const {
  return static_cast<std::int64_t>(state_->encoder.id);
}
const Selection& Collection::all() const { return state_->all; }

bool Collection::HasVector(SpecimenId specimen) const {
  return Slot(specimen) < state_->row_of.size() && state_->row_of[Slot(specimen)] != State::kNoRow;
}

std::span<const float> Collection::Stored(SpecimenId specimen) const {
  return state_->whole_rows->At(state_->RowsOf({&specimen, 1}).front());
}

Matrix Collection::Vectors(std::span<const SpecimenId> specimens) const {
  return state_->whole->Project(state_->RowsOf(specimens));
}

std::vector<float> Collection::Scores(const Vector& direction,
                                      std::span<const SpecimenId> specimens) const {
  return state_->whole->Scores(direction, state_->RowsOf(specimens));
}

std::optional<std::vector<SpecimenId>> Collection::Shortlist(const Vector& direction,
                                                             std::size_t count,
                                                             const Selection& among,
                                                             double effort) const {
  const ApproximateIndex* index = state_->whole->approximate();
  if (index == nullptr || among.size() <= kExactRows || count > kExactRows) return std::nullopt;

  // FastScan cannot filter, so it is asked for as many more rows as the filter will drop.
  const double dilution = 1.0 * state_->specimen_of.size() / among.size();
  const std::size_t wanted = std::max<std::size_t>(1000, 5 * count);
  if (wanted * dilution > among.size() / 4.0) return std::nullopt;
  std::vector<SpecimenId> found;
  const auto keep = [&](std::size_t row) {
    if (among.Holds(state_->specimen_of[row])) found.push_back(state_->specimen_of[row]);
  };
  std::ranges::for_each(
      index->Nearest(direction, static_cast<std::size_t>(effort * wanted * dilution),
                     effort * dilution),
      keep);
  // A filter that shuts out the query's own neighbourhood leaves too little to go by.
  if (found.size() < wanted / 2) return std::nullopt;
  for (std::size_t row = index->size(); row < state_->specimen_of.size(); ++row) keep(row);
  return found;
}

const Space& Collection::segment_space() const { return state_->Segments().space(); }

Regions Collection::Layout(SpecimenId specimen) const {
  state_->Segments();
  return state_->segment_rows->Layout(state_->RowsOf({&specimen, 1}).front());
}

Matrix Collection::StoredSegments(SpecimenId specimen) const {
  state_->Segments();
  return state_->segment_rows->Read(state_->SegmentRowsOf({&specimen, 1}));
}

std::vector<float> Collection::SegmentScores(const Vector& direction,
                                             std::span<const SpecimenId> specimens) const {
  return state_->Segments().Scores(direction, state_->SegmentRowsOf(specimens));
}

}  // namespace akin
