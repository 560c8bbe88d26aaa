#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace akin {

// A failure to tell a person about: one line that names the thing, the cause and the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The request itself is wrong, whatever the library holds.
class UsageError : public Error {
 public:
  using Error::Error;
};

// A failure that belongs to one file. Its cause can be listed beside the path.
class FileError : public Error {
 public:
  FileError(const std::filesystem::path& path, const std::string& cause)
      : Error(path.string() + ": " + cause), cause_start_(path.string().size() + 2) {}

  const char* cause() const { return what() + cause_start_; }

 private:
  std::size_t cause_start_;
};

}  // namespace akin
