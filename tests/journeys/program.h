#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/process.h"
#include "workspace/json.h"

namespace akin {

// The built `akin`, on one library.
class Program {
 public:
  explicit Program(std::filesystem::path library, ProcessOptions options = {})
      : library_(std::move(library)), options_(std::move(options)) {}

  // The whole command line, for a Process of the test's own.
  std::vector<std::string> Command(const std::vector<std::string>& arguments) const;

  Outcome Run(const std::vector<std::string>& arguments) const;

  // With --json. Throws, with its message, if the program fails.
  std::vector<Json> Lines(std::vector<std::string> arguments) const;
  Json Line(const std::vector<std::string>& arguments) const { return Lines(arguments).at(0); }

  // The paths that `akin search` gives.
  std::vector<std::string> Search(std::vector<std::string> arguments) const;

 private:
  std::filesystem::path library_;
  ProcessOptions options_;
};

}  // namespace akin
