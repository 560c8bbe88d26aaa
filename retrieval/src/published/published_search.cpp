// Publication::Within: a search as SQL, run on every partition and merged.

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>
#include <set>

#include "published/publication_state.h"
#include "retrieval/base/text.h"
#include "retrieval/search/filter.h"
#include "retrieval/search/regions.h"

namespace akin {
namespace {

// Refined aims lie away from the images, and their best results are spread over many lists.
constexpr double kShareRead = 0.2;
// An image's neighbours lie in a few, and need this much of that, unless a filter leaves them out.
constexpr double kPartReadForAnImage = 0.25;
constexpr std::size_t kMostProbedFor = 500;  // Results; more than these lie in most lists.

// Each may list a million values.
constexpr std::size_t kMostFiltersKept = 16;

// The filter has judged each distinct value already, so SQL only looks values up, and means exactly
// what it does in a library.
class SqlSteps final : public FilterSteps {
 public:
  SqlSteps(SqlCondition& condition, std::function<std::string(const std::string&)> expression)
      : condition_(condition), expression_(std::move(expression)) {}

  void Test(const Column& column, std::span<const char> passes) override {
    const bool list_failing = 2 * std::ranges::count(passes, 0) < std::ssize(passes);
    std::vector<std::string> listed;
    for (std::size_t code = 0; code < passes.size(); ++code) {
      if ((passes[code] == 0) == list_failing) listed.push_back(column.values[code]);
    }
    stack_.push_back(std::format("({} {} ({}))", expression_(column.name),
                                 list_failing ? "<> ALL" : "= ANY",
                                 condition_.Bind(ArrayLiteral(listed))));
  }
  void Not() override { stack_.back() = std::format("(NOT {})", stack_.back()); }
  void And() override { Join("AND"); }
  void Or() override { Join("OR"); }

  const std::string& result() const { return stack_.back(); }

 private:
  void Join(std::string_view word) {
    const std::string right = std::move(stack_.back());
    stack_.pop_back();
    stack_.back() = std::format("({} {} {})", stack_.back(), word, right);
  }

  SqlCondition& condition_;
  std::function<std::string(const std::string&)> expression_;
  std::vector<std::string> stack_;
};

}  // namespace

class Publication::Search final : public Searchable {
 public:
  Search(const Publication& publication, const PublishedScope& scope)
      : publication_(publication),
        state_(*publication.state_),
        exact_(scope.exact),
        image_(scope.image) {
    const std::string other = scope.other.empty() ? "" : state_.Expression(scope.other);
    const std::array key{scope.where, other, other.empty() ? "" : SharedValue(other, scope.than)};
    auto known = state_.allowed.find(key);
    if (known == state_.allowed.end()) {
      if (state_.allowed.size() >= kMostFiltersKept) state_.allowed.clear();
      known = state_.allowed.emplace(key, Allow(scope.where, other, key.back())).first;
    }
    allowed_ = known->second.condition;
    counts_ = known->second.counts;
    allowed_.text += std::format(" AND id <> ALL({})", allowed_.Bind(IdsLiteral(scope.excluded)));
    if (!scope.one_per.empty()) group_ = state_.Expression(scope.one_per);
  }

  int dimension() const override { return publication_.encoder().dimension; }
  std::size_t size() const override { return std::reduce(counts_.begin(), counts_.end()); }

  std::vector<Hit> Best(const Aim& aim, std::size_t count) const override {
    count = std::min(count, size());
    std::vector<ServerRows> answers(counts_.size());
    OnEach(state_.servers, [&](Server& server, std::size_t part) {
      if (const auto lists = ListsToRead(part, aim, count)) {
        answers[part] = Probe(server, aim, count, *lists);
      }
      if (std::cmp_less(answers[part].size(), count)) answers[part] = Scan(server, aim, count);
    });
    std::vector<Hit> hits;
    for (const ServerRows& rows : answers) {
      for (int row = 0; row < rows.size(); ++row) {
        const auto code = groups_.try_emplace(std::string(rows.Text(row, 2)), groups_.size()).first;
        hits.push_back({IdOf(rows, row), static_cast<float>(rows.Number(row, 1)), code->second});
      }
    }
    return BestOf(std::move(hits), count);
  }

  Matrix Vectors(std::span<const SpecimenId> ids) const override {
    return publication_.space().Project(publication_.Stored(ids));
  }

  Matrix Segments(SpecimenId id) const override {
    return publication_.segment_space().Project(
        SegmentMeans(publication_.Read({&id, 1}, /*with_regions=*/true).front().regions));
  }

 private:
  // Empty if they differ.
  std::string SharedValue(const std::string& field, std::span<const SpecimenId> images) const {
    std::set<std::string> values;
    for (const ServerRows& rows : state_.Ask(
             std::format("SELECT DISTINCT {} FROM {} WHERE id = ANY($1)", field, state_.Table()),
             {IdsLiteral(images)})) {
      for (int row = 0; row < rows.size(); ++row) values.emplace(rows.Text(row, 0));
    }
    return values.size() == 1 ? *values.begin() : "";
  }

  State::Allowed Allow(const std::string& filter, const std::string& other,
                       const std::string& than) const {
    SqlCondition sql;
    if (!Trim(filter).empty()) {
      SqlSteps steps(sql, [&](const std::string& field) { return state_.Expression(field); });
      ReadFilter(filter, [&](const std::string& field) { return state_.Values(field); }, steps);
      sql.text = steps.result();
    }
    // An image without a value is a group by itself.
    if (!than.empty()) sql.text += std::format(" AND {} <> {}", other, sql.Bind(than));
    std::vector<std::size_t> counts;
    if (sql.values.empty()) {
      for (const auto& partition : state_.partitions) counts.push_back(partition.images);
    } else {
      for (const ServerRows& rows : state_.Ask(
               std::format("SELECT count(*)::text FROM {} WHERE {}", state_.Table(), sql.text),
               sql.values)) {
        counts.push_back(static_cast<std::size_t>(rows.Number(0, 0)));
      }
    }
    return {std::move(sql), std::move(counts)};
  }

  // None for a scan. A filter does not lessen how many of the images that it allows are read.
  std::optional<double> ListsToRead(std::size_t part, const Aim& aim, std::size_t count) const {
    const auto& [images, indexed] = state_.partitions[part];
    const bool is_plain =
        counts_[part] == images && image_.size() > 0 && aim.whole.isApprox(image_, 1e-3F);
    const double read =
        std::max<double>(kShareRead * images, kFewestRead) * (is_plain ? kPartReadForAnImage : 1);
    const bool can_probe = indexed && !exact_ && group_.empty() && aim.part.size() == 0 &&
                           !aim.whole.isZero() && count <= kMostProbedFor;
    if (!can_probe || read >= counts_[part]) return std::nullopt;
    return std::ceil(read / counts_[part] * ListsFor(images));
  }

  static std::string Literal(const Vector& direction) {
    return VectorLiteral({direction.data(), static_cast<std::size_t>(direction.size())});
  }

  ServerRows Probe(Server& server, const Aim& aim, std::size_t count, double lists) const {
    SqlCondition sql = allowed_;
    const std::string distance = "(vector <#> " + sql.Bind(Literal(aim.whole)) + ')';
    // The index sorts all that it reads, on the disk if that does not fit this memory.
    server.RunScript(std::format(
        "SET ivfflat.probes = {:.0f}; SET work_mem = '64MB'; SET enable_sort = off", lists));
    return server.Run(std::format("SELECT id::text, (-{0})::text, '' FROM {1} WHERE {2} "
                                  "ORDER BY {0} LIMIT {3}",
                                  distance, state_.Table(), sql.text, count),
                      sql.values);
  }

  ServerRows Scan(Server& server, const Aim& aim, std::size_t count) const {
    SqlCondition sql = allowed_;
    std::string score = "-(vector <#> " + sql.Bind(Literal(aim.whole)) + ')';
    if (aim.part.size() > 0) {
      score += std::format(" - (SELECT min(part <#> {}) FROM unnest(segments) part)",
                           sql.Bind(Literal(aim.part)));
    }
    std::string scored =
        std::format("SELECT id AS image, {} AS score, {} AS kind FROM {} WHERE {}", score,
                    group_.empty() ? "''::text" : group_, state_.Table(), sql.text);
    if (!group_.empty()) {
      scored = std::format(
          "SELECT DISTINCT ON (kind, (kind = '')::int * image) * FROM ({}) scored "
          "ORDER BY kind, (kind = '')::int * image, score DESC, image",
          scored);
    }
    server.RunScript("RESET enable_sort");
    return server.Run(std::format("SELECT image::text, score::text, kind FROM (SELECT * FROM ({}) "
                                  "kept ORDER BY score DESC, image LIMIT {}) best",
                                  scored, count),
                      sql.values);
  }

  const Publication& publication_;
  State& state_;
  bool exact_;
  Vector image_;
  SqlCondition allowed_;
  std::vector<std::size_t> counts_;  // By server.
  std::string group_;
  mutable std::map<std::string, std::uint32_t> groups_{{"", 0}};
};

std::unique_ptr<Searchable> Publication::Within(const PublishedScope& scope) const {
  return std::make_unique<Search>(*this, scope);
}

}  // namespace akin
