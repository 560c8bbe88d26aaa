#pragma once

#include <array>
#include <map>

#include "published/edition.h"
#include "retrieval/search/filter_column.h"

namespace akin {

// A condition, with the values of its $1, $2 and so on.
struct SqlCondition {
  std::string text = "true";
  std::vector<std::string> values;

  std::string Bind(std::string value) {
    values.push_back(std::move(value));
    return '$' + std::to_string(values.size());
  }
};

struct Publication::State {
  struct Partition {
    std::size_t images = 0;
    bool indexed = false;
  };
  struct Allowed {
    SqlCondition condition;
    std::vector<std::size_t> counts;  // Of the images that meet it, by server.
  };
  struct NamedRows {
    std::string name;
    int place = 0;
  };

  std::string Table() const;  // Of the images.

  // One statement's rows from every server.
  std::vector<ServerRows> Ask(const std::string& sql,
                              const std::vector<std::string>& parameters = {});

  // Throws Error, listing the names of that kind, for an unknown one.
  const NamedRows& Named(const std::string& kind, const std::string& wanted);
  std::vector<float> Floats(const std::string& kind, int place);

  // A field as SQL, and its distinct values.
  std::string Expression(const std::string& field);
  std::shared_ptr<const FilterColumn> Values(const std::string& field);

  std::string name;
  std::vector<Server> servers;
  std::vector<Partition> partitions;  // By server.
  std::uint64_t edition = 0;
  EncoderInfo encoder;
  std::string precision;
  std::map<std::string, std::vector<NamedRows>> names;  // By kind.
  std::map<int, Space> spaces;

  // An edition never changes, so these are read once, when first needed.
  std::map<std::string, std::shared_ptr<const FilterColumn>> values;  // By expression.
  std::map<std::array<std::string, 3>, Allowed> allowed;  // By filter, `other` and its value.
};

}  // namespace akin
