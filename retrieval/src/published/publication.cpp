#include "retrieval/published/publication.h"

#include <algorithm>
#include <format>
#include <set>
#include <sstream>

#include "published/publication_state.h"
#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "retrieval/store/tiles.h"
#include "store/records.h"
#include "store/spellings.h"

namespace akin {
namespace {

ServerRows ReadEntry(Server& server, const std::string& name) {
  ServerRows entry;
  if (HasPublications(server)) {
    entry = server.Run(
        "SELECT format::text, edition::text, part::text, parts::text, images::text, indexed::text, "
        "model, weights_hash, preprocessing, arithmetic, dimension::text, patches::text, margin "
        "FROM akin_publications WHERE name = $1",
        {TextLiteral(name)});
  }
  if (entry.size() == 0) {
    throw Error(
        std::format("server {}: nothing is published as '{}'; check the name, or run "
                    "`akin publish`",
                    server.label(), name));
  }
  if (entry.Number(0, 0) > kPublicationFormat) {
    throw Error(std::format("'{}' was published by a newer Akin; search it with that", name));
  }
  return entry;
}

Matrix AsRows(const std::vector<float>& floats, Eigen::Index dimension) {
  return Matrix::Map(floats.data(), std::ssize(floats) / dimension, dimension);
}

// From a row that starts with its id, name and `stored`.
PublishedImage ImageOf(const ServerRows& rows, int row, int dimension) {
  PublishedImage image{{.id = IdOf(rows, row), .name = std::string(rows.Text(row, 1))}};
  UnpackImage(rows.Text(row, 2), dimension, image);
  Specimen& specimen = image.specimen;
  const bool is_part = specimen.rect || specimen.page > 0;
  specimen.file = specimen.name.substr(0, is_part ? specimen.name.rfind('#') : std::string::npos);
  return image;
}

// The names under which an image may be published, in the order in which a library tries them.
std::vector<std::string> SpellingsOf(const std::string& name) {
  if (name.empty() || name.find('\0') != std::string::npos) return {};
  std::vector<std::string> spellings{name};
  for (const std::size_t end : {name.size(), name.rfind('#')}) {
    if (end == 0 || end == std::string::npos) continue;
    FirstSpelling(name.substr(0, end), [&](const std::filesystem::path& file) {
      spellings.push_back(file.generic_string() + name.substr(end));
      return false;
    });
  }
  return spellings;
}

}  // namespace

std::string Publication::State::Table() const { return std::format("akin_{}_images", edition); }

std::vector<ServerRows> Publication::State::Ask(const std::string& sql,
                                                const std::vector<std::string>& parameters) {
  std::vector<ServerRows> answers(servers.size());
  OnEach(servers, [&](Server& server, std::size_t i) { answers[i] = server.Run(sql, parameters); });
  return answers;
}

const Publication::State::NamedRows& Publication::State::Named(const std::string& kind,
                                                               const std::string& wanted) {
  std::vector<std::string> known;
  for (const NamedRows& rows : names[kind]) {
    if (FoldCase(rows.name) == FoldCase(Trim(wanted))) return rows;
    known.push_back(rows.name);
  }
  throw Error(
      std::format("there is no {} '{}'; '{}' has: {}", kind, wanted, name, ListNames(known)));
}

std::vector<float> Publication::State::Floats(const std::string& kind, int place) {
  const ServerRows found = servers.front().Run(
      std::format("SELECT floats FROM akin_{}_rows WHERE kind = $1 AND place = $2", edition),
      {kind, std::to_string(place)});
  return ValuesOf<float>(found.size() > 0 ? found.Text(0, 0) : "");
}

std::string Publication::State::Expression(const std::string& field) {
  if (FoldCase(Trim(field)) == "path") return "name";
  return std::format("fields[{}]", Named(kFieldRows, field).place);
}

std::shared_ptr<const FilterColumn> Publication::State::Values(const std::string& field) {
  const std::string expression = Expression(field);
  auto& known = values[expression];
  if (known) return known;
  auto column = std::make_shared<Column>(Column{.name = field});
  if (expression == "name" || names[kValueRows].empty()) {
    std::set<std::string> distinct{""};
    for (const ServerRows& rows :
         Ask(std::format("SELECT DISTINCT {} FROM {}", expression, Table()))) {
      for (int row = 0; row < rows.size(); ++row) distinct.emplace(rows.Text(row, 0));
    }
    column->values = {distinct.begin(), distinct.end()};
  } else {
    const ServerRows pieces = servers.front().Run(
        std::format("SELECT floats FROM akin_{}_rows WHERE kind = $1 AND place = $2 "
                    "ORDER BY length(name), name",
                    edition),
        {kValueRows, std::to_string(Named(kFieldRows, field).place)});
    for (int row = 0; row < pieces.size(); ++row) {
      std::istringstream piece(std::string(pieces.Text(row, 0)));
      for (std::string value; std::getline(piece, value, '\0');) column->values.push_back(value);
    }
  }
  return known = std::make_shared<FilterColumn>(std::move(column));
}

Publication::Publication(const PublicationPlace& place) : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.name = place.name;
  state.servers = Connect(place.servers);
  std::set<double> parts;
  ServerRows entry;
  for (Server& server : state.servers) {
    entry = ReadEntry(server, place.name);
    const auto edition = static_cast<std::uint64_t>(entry.Number(0, 1));
    if (!parts.empty() && edition != state.edition) {
      throw Error(
          std::format("server {} has another edition of '{}' than server {}; name the "
                      "servers of one, or publish it again",
                      server.label(), place.name, state.servers.front().label()));
    }
    if (!parts.insert(entry.Number(0, 2)).second) {
      throw Error(std::format("server {} repeats a partition of '{}'; name each once",
                              server.label(), place.name));
    }
    state.edition = edition;
    const bool indexed = entry.Text(0, 5) == "true" && entry.Number(0, 0) > 1;
    state.partitions.push_back({static_cast<std::size_t>(entry.Number(0, 4)), indexed});
  }
  if (std::to_string(parts.size()) != entry.Text(0, 3)) {
    throw Error(std::format("'{}' lies on {} servers, of which you named {}; name them all",
                            place.name, entry.Text(0, 3), parts.size()));
  }
  state.encoder = {
      std::string(entry.Text(0, 6)),         std::string(entry.Text(0, 7)),
      std::string(entry.Text(0, 8)),         static_cast<int>(entry.Number(0, 10)),
      static_cast<int>(entry.Number(0, 11)), ValuesOf<Margin>(entry.Text(0, 12)).at(0)};
  state.precision = entry.Text(0, 9);
  const ServerRows named = state.servers.front().Run(std::format(
      "SELECT kind, name, place::text FROM akin_{}_rows r ORDER BY r.place", state.edition));
  for (int row = 0; row < named.size(); ++row) {
    state.names[std::string(named.Text(row, 0))].push_back(
        {std::string(named.Text(row, 1)), static_cast<int>(named.Number(row, 2))});
  }
  for (const auto& [name, index] : state.names[kSpaceRows]) {
    state.spaces.emplace(index,
                         Space::Unpack(state.Floats(kSpaceRows, index), encoder().dimension));
  }
}

Publication::~Publication() = default;

bool Publication::IsCurrent() const {
  try {
    return std::ranges::all_of(state_->Ask("SELECT 1 FROM akin_publications WHERE edition = $1",
                                           {std::to_string(state_->edition)}),
                               &ServerRows::size);
  } catch (const Error&) {
    return false;
  }
}

const EncoderInfo& Publication::encoder() const { return state_->encoder; }
const std::string& Publication::precision() const { return state_->precision; }
const Space& Publication::space() const { return state_->spaces.at(0); }

const Space& Publication::segment_space() const {
  if (encoder().patches > 0) return state_->spaces.at(1);
  throw Error(std::format("'{}' has no regions; search by whole images", state_->name));
}

Axis Publication::Concept(const std::string& name) const {
  const std::vector<float> floats =
      state_->Floats(kConceptRows, state_->Named(kConceptRows, name).place);
  const int dimension = encoder().dimension;
  const float spread = floats.at(dimension + 1);
  return {AsVector(floats).head(dimension), floats[dimension], spread};
}

Matrix Publication::FieldDirections(const std::string& field) const {
  return AsRows(state_->Floats(kFieldRows, state_->Named(kFieldRows, field).place),
                encoder().dimension);
}

Matrix Publication::Sample() const {
  return AsRows(state_->Floats(kSampleRows, 0), encoder().dimension);
}

std::vector<std::optional<PublishedImage>> Publication::Find(
    std::span<const std::string> names) const {
  std::vector<std::vector<std::string>> spellings(names.size());
  std::ranges::transform(names, spellings.begin(), SpellingsOf);
  std::vector<std::string> keys;
  for (const auto& some : spellings)
    std::ranges::transform(some, std::back_inserter(keys), NameKey);
  std::multimap<std::string, PublishedImage> by_key;
  for (const ServerRows& rows :
       state_->Ask(std::format("SELECT id::text, name, stored, key FROM {} WHERE key = ANY($1)",
                               state_->Table()),
                   {ArrayLiteral(keys)})) {
    for (int row = 0; row < rows.size(); ++row) {
      by_key.emplace(rows.Text(row, 3), ImageOf(rows, row, encoder().dimension));
    }
  }
  std::vector<std::optional<PublishedImage>> found(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const std::string& name : spellings[i]) {
      // Where a name exists both composed and decomposed, each is its own image.
      for (auto [entry, end] = by_key.equal_range(NameKey(name)); entry != end; ++entry) {
        if (!found[i] || entry->second.specimen.name == name) found[i] = entry->second;
      }
      if (found[i]) break;
    }
  }
  return found;
}

std::vector<SpecimenId> Publication::TilesOf(const std::string& slide) const {
  std::vector<std::string> starts = SpellingsOf(slide);
  for (std::string& start : starts) start = NameKey(start) + '#';
  std::vector<SpecimenId> tiles;
  for (const ServerRows& rows : state_->Ask(
           std::format("SELECT id::text, key FROM {} WHERE key ^@ ANY($1)", state_->Table()),
           {ArrayLiteral(starts)})) {
    for (int row = 0; row < rows.size(); ++row) {
      const std::string_view key = rows.Text(row, 1);
      if (ParseTileName(key.substr(key.rfind('#') + 1))) tiles.push_back(IdOf(rows, row));
    }
  }
  return tiles;
}

std::vector<PublishedImage> Publication::Read(std::span<const SpecimenId> ids,
                                              bool with_regions) const {
  std::map<SpecimenId, PublishedImage> read;
  for (const ServerRows& rows :
       state_->Ask(std::format("SELECT id::text, name, stored{} FROM {} WHERE id = ANY($1)",
                               with_regions ? ", stored_segments" : "", state_->Table()),
                   {IdsLiteral(ids)})) {
    for (int row = 0; row < rows.size(); ++row) {
      PublishedImage& image = read[IdOf(rows, row)] = ImageOf(rows, row, encoder().dimension);
      if (with_regions) image.regions = UnpackSegments(rows.Text(row, 3), encoder().dimension);
    }
  }
  std::vector<PublishedImage> images;
  images.reserve(ids.size());
  for (const SpecimenId id : ids) images.push_back(read.at(id));
  return images;
}

Matrix Publication::Stored(std::span<const SpecimenId> ids) const {
  Matrix stored(ids.size(), encoder().dimension);
  for (Eigen::Index row = 0; const PublishedImage& image : Read(ids, /*with_regions=*/false)) {
    stored.row(row++) = AsVector(image.whole);
  }
  return stored;
}

}  // namespace akin
