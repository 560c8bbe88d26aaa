#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "retrieval/base/files.h"
#include "store/database.h"

// Reading the rows that several parts of the store need, inside the caller's transaction.

namespace akin {

struct EncoderRecord {
  EncoderId id{};
  EncoderInfo info;
  std::size_t row_count = 0;
};

std::vector<EncoderRecord> ReadEncoders(Connection& connection);
std::optional<EncoderRecord> ActiveEncoder(Connection& connection);
std::vector<Root> ReadRoots(Connection& connection);
// The root that is `path`, as it is spelled, or that holds it.
std::optional<Root> RootHolding(Connection& connection, std::filesystem::path path);
// The highest Slot in use, or 0.
std::size_t LastSlot(Connection& connection);

Revision ReadRevision(Connection& connection);

// What keeps two encoders' vectors from being compared, or nothing. A model's name is not part of
// it, since the same weights may come from a folder or from the hub.
std::string EncoderDifference(const EncoderInfo& a, const EncoderInfo& b);

// Four columns that are null for no rectangle.
std::optional<Rect> ReadRect(const Sql& row, int first_column);

// `root` is empty for an imported vector, and `path` for a file that is a root by itself.
std::string SpecimenName(std::string_view root, std::string_view path, std::string_view part);

// Creates the field if it is new. Throws UsageError for a name that no field can have.
std::int64_t UseField(Connection& connection, std::string_view name);

// "a, b, c", or "none".
std::string ListNames(const std::vector<std::string>& names);

}  // namespace akin
