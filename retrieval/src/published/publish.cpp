#include "retrieval/published/publish.h"

#include <algorithm>
#include <atomic>
#include <format>
#include <random>

#include "published/edition.h"
#include "retrieval/base/error.h"
#include "retrieval/base/text.h"

namespace akin {
namespace {

constexpr std::size_t kImagesSentTogether = 256;
constexpr std::size_t kValuesInRow = 50'000;
constexpr int kMostIndexedValues = 2000;  // pgvector's limit.

std::span<const float> RowOf(const Matrix& rows, Eigen::Index row) {
  return {rows.row(row).data(), static_cast<std::size_t>(rows.cols())};
}

std::string RowsLine(const char* kind, std::size_t place, const std::string& name,
                     std::span<const std::byte> bytes) {
  return CopyLine(std::vector<std::string>{kind, std::to_string(place), TextLiteral(name),
                                           BytesLiteral(bytes)});
}

// How a filter reads one value depends on all the others, those of unpublished images too: whether
// the day comes first, what a comma marks, whether letter case counts.
void SendValues(Server& server, const std::string& table, std::size_t place, const Column& column) {
  server.Copy(table, [&, next = std::size_t{1}]() mutable {
    const std::size_t first = next;
    std::string packed;
    for (; next < std::min(column.values.size(), first + kValuesInRow); ++next) {
      packed += TextLiteral(column.values[next]) + '\0';
    }
    if (packed.empty()) return packed;
    return RowsLine(kValueRows, place, std::to_string(first), std::as_bytes(std::span(packed)));
  });
}

// One publisher at a time has a server, until its transaction ends.
void Begin(Server& server) {
  server.RunScript("BEGIN");
  if (server.Run("SELECT 1 WHERE pg_try_advisory_xact_lock(hashtext('akin'))").size() == 0) {
    throw Error(std::format(
        "server {}: it is named twice, or someone is publishing there; name it once, or wait",
        server.label()));
  }
}

bool DropEdition(Server& server, const std::string& name) {
  const ServerRows old = server.Run(
      "DELETE FROM akin_publications WHERE name = $1 RETURNING edition::text", {TextLiteral(name)});
  if (old.size() == 0) return false;
  server.RunScript(std::format("DROP TABLE IF EXISTS akin_{0}_images, akin_{0}_rows",
                               static_cast<std::uint64_t>(old.Number(0, 0))));
  return true;
}

class Publisher {
 public:
  Publisher(const Library& library, const Collection& collection, const PublishOptions& options)
      : library_(library), collection_(collection), options_(options) {
    AddRows(kSpaceRows, 0, "whole", collection.space().Pack());
    if (has_regions()) AddRows(kSpaceRows, 1, "segments", collection.segment_space().Pack());
    AddRows(kSampleRows, 0, "", SampleOf(collection));
    for (int place = 0; const auto& [name, axis] : options.concepts) {
      std::vector<float> floats(axis.direction.begin(), axis.direction.end());
      floats.insert(floats.end(), {axis.midpoint, axis.spread});
      AddRows(kConceptRows, place++, name, floats);
    }
    for (const std::string& field : FieldNames(library)) {
      if (FoldCase(field) == options.withheld) continue;
      const Column& column = columns_.emplace_back(ReadColumn(library, field));
      AddRows(kFieldRows, columns_.size(), field, FieldDirections(collection, column));
    }
  }

  void Load(Server& server, std::span<const SpecimenId> images) {
    const int dimension = collection_.encoder().dimension;
    server.RunScript("CREATE EXTENSION IF NOT EXISTS vector");
    server.RunScript(kPublicationsTable);
    server.RunScript(std::format(kEditionTables, edition_, dimension));
    const std::string table = std::format("akin_{}_rows", edition_);
    server.Copy(table, [rows = rows_]() mutable { return std::exchange(rows, ""); });
    for (std::size_t place = 1; const Column& column : columns_) {
      SendValues(server, table, place++, column);
    }
    server.Copy(std::format("akin_{}_images", edition_), [&, rest = images]() mutable {
      const auto next = rest.first(std::min(rest.size(), kImagesSentTogether));
      rest = rest.subspan(next.size());
      if (options_.on_progress) options_.on_progress(sent_ += next.size());
      return Lines(next);
    });
    server.RunScript(
        std::format("ALTER TABLE akin_{0}_images ADD PRIMARY KEY (id); "
                    "CREATE INDEX ON akin_{0}_images USING hash (key); ANALYZE akin_{0}_images",
                    edition_));
    if (!Indexes(images.size())) return;
    // A limit, which the most lists of the longest vectors come near.
    server.RunScript(
        std::format("SET LOCAL maintenance_work_mem = '2GB'; CREATE INDEX ON akin_{}_images "
                    "USING ivfflat (vector vector_ip_ops) WITH (lists = {})",
                    edition_, ListsFor(images.size())));
  }

  void Announce(Server& server, const PublicationPlace& place, std::size_t part,
                std::size_t images) const {
    DropEdition(server, place.name);
    const EncoderInfo& encoder = collection_.encoder();
    using std::to_string;
    server.Run(
        "INSERT INTO akin_publications "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)",
        {TextLiteral(place.name), to_string(kPublicationFormat), to_string(edition_),
         to_string(part), to_string(place.servers.size()), to_string(images),
         Indexes(images) ? "true" : "false", TextLiteral(encoder.name), encoder.weights_hash,
         encoder.preprocessing, options_.precision, to_string(encoder.dimension),
         to_string(encoder.patches), BytesLiteral(std::as_bytes(std::span(&encoder.margin, 1)))});
  }

 private:
  bool has_regions() const { return collection_.encoder().patches > 0; }

  bool Indexes(std::size_t images) const {
    return images > kFewestRead && collection_.encoder().dimension <= kMostIndexedValues;
  }

  template <typename Floats>
  void AddRows(const char* kind, std::size_t place, const std::string& name, const Floats& floats) {
    const std::span<const float> values(floats.data(), floats.size());
    rows_ += RowsLine(kind, place, name, std::as_bytes(values));
  }

  std::string Lines(std::span<const SpecimenId> ids) const {
    const Matrix vectors = collection_.Vectors(ids);
    std::string lines;
    for (Eigen::Index row = 0; const Specimen& specimen : library_.Describe(ids)) {
      const auto stored = collection_.Stored(specimen.id);
      PublishedImage image{specimen, {stored.begin(), stored.end()}};
      std::vector<std::string> segments;
      if (has_regions()) {
        const Matrix means = collection_.StoredSegments(specimen.id);
        image.regions = collection_.Layout(specimen.id);
        image.regions.means.assign(means.data(), means.data() + means.size());
        const Matrix projected = collection_.segment_space().Project(means);
        for (Eigen::Index i = 0; i < projected.rows(); ++i) {
          segments.push_back(VectorLiteral(RowOf(projected, i)));
        }
      }
      std::vector<std::string> fields;
      fields.reserve(columns_.size());
      for (const Column& column : columns_)
        fields.push_back(TextLiteral(column.ValueOf(specimen.id)));
      lines += CopyLine(std::vector{std::to_string(Slot(specimen.id)), TextLiteral(specimen.name),
                                    NameKey(specimen.name), ArrayLiteral(fields),
                                    VectorLiteral(RowOf(vectors, row++)), ArrayLiteral(segments),
                                    PackImage(image), PackSegments(image.regions)});
    }
    return lines;
  }

  const Library& library_;
  const Collection& collection_;
  const PublishOptions& options_;
  const std::uint32_t edition_ = std::random_device()();
  std::vector<Column> columns_;
  std::string rows_;
  std::atomic<std::size_t> sent_ = 0;
};

}  // namespace

void Publish(const Library& library, const Collection& collection, const Selection& images,
             const PublicationPlace& place, const PublishOptions& options) {
  if (images.size() == 0) throw FileError(library.folder(), "there is no image to publish");
  std::vector<Server> servers = Connect(place.servers);
  std::ranges::for_each(servers, Begin);
  // Dealt out in turn, so that every server shares the work of any filter.
  std::vector<std::vector<SpecimenId>> parts(servers.size());
  for (std::size_t i = 0; i < images.size(); ++i)
    parts[i % parts.size()].push_back(images.ids()[i]);

  Publisher publisher(library, collection, options);
  OnEach(servers, [&](Server& server, std::size_t part) { publisher.Load(server, parts[part]); });
  OnEach(servers, [&](Server& server, std::size_t part) {
    publisher.Announce(server, place, part, parts[part].size());
  });
  OnEach(servers, [](Server& server, std::size_t) { server.RunScript("COMMIT"); });
}

bool Unpublish(const PublicationPlace& place) {
  std::vector<Server> servers = Connect(place.servers);
  std::ranges::for_each(servers, Begin);
  bool found = false;
  for (Server& server : servers)
    found |= HasPublications(server) && DropEdition(server, place.name);
  for (Server& server : servers) server.RunScript("COMMIT");
  return found;
}

}  // namespace akin
