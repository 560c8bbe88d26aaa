#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "retrieval/search/query.h"

namespace akin {

using Json = nlohmann::ordered_json;

// One line of valid JSON. A byte of a file name that is not UTF-8 is written as `\udcXX`, as Python
// writes it, and ParseJson turns that back into the byte.
std::string DumpJson(Json value);

// Throws UsageError for text that is not JSON, or that nests too deep.
Json ParseJson(std::string_view text);

// Leaves out what has its default.
Json ToJson(const Query& query);
Json ToJson(const Result& result);
Json ToJson(const std::vector<Result>& results);
Json ToJson(const Rect& rect);

// Throws UsageError, naming the key, for one that is unknown or has a value of the wrong kind.
Query QueryFromJson(const Json& json);

}  // namespace akin
