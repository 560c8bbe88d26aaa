#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "retrieval/search/ranking.h"

namespace akin {

// Where a publication lies: each PostgreSQL server holds one partition of it. A server is named by
// a libpq connection string, which is neither stored nor shown.
struct PublicationPlace {
  std::string name;
  std::vector<std::string> servers;
};

struct PublishOptions {
  std::map<std::string, Axis> concepts;
  std::string withheld;   // A field that is left out, as FoldCase gives its name.
  std::string precision;  // At which query images are to be embedded.
  std::function<void(std::size_t sent)> on_progress;  // Called on any thread.
};

// Copies the vectors and fields of `images` to the servers, in place of what had that name. The
// earlier edition answers searches until the new one is whole on every server.
void Publish(const Library& library, const Collection& collection, const Selection& images,
             const PublicationPlace& place, const PublishOptions& options);

// False if no server had it.
bool Unpublish(const PublicationPlace& place);

}  // namespace akin
