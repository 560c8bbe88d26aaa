#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "retrieval/store/library.h"

namespace akin {

// The fields that follow from where a file lies: `folder`, and those that a pattern names.
class PathFields {
 public:
  // Throws UsageError. An empty pattern gives `folder` alone.
  explicit PathFields(std::string pattern);

  const std::string& pattern() const { return pattern_; }

  // `path` is from the root, with forward slashes.
  std::vector<std::pair<std::string, std::string>> Of(const Root& root,
                                                      const std::string& path) const;

 private:
  std::string pattern_;
  std::vector<std::string> names_;
  std::shared_ptr<void> regex_;
};

}  // namespace akin
