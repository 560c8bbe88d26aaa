#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "retrieval/store/library.h"

namespace akin {

// Named texts that higher layers keep in a library, such as saved searches. The store does not look
// inside them. Names are sorted, and belong to a `kind`.
std::vector<std::string> DocumentNames(const Library& library, std::string_view kind);
std::optional<std::string> ReadDocument(const Library& library, std::string_view kind,
                                        std::string_view name);
void WriteDocument(Library& library, std::string_view kind, std::string_view name,
                   std::string_view body);

// False if there was none.
bool RemoveDocument(Library& library, std::string_view kind, std::string_view name);

}  // namespace akin
