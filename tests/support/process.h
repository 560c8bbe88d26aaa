#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace akin {

struct Outcome {
  int status = 0;  // The exit status, or minus the signal that ended it.
  std::string out;
  std::string err;
};

struct ProcessOptions {
  std::filesystem::path directory;                 // Empty: the test's own.
  std::map<std::string, std::string> environment;  // Added to the test's own; empty values unset.
};

// A child process with pipes to all three streams. It is killed if it outlives this object.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command, const ProcessOptions& options = {});
  ~Process();

  void Write(const std::string& text);
  std::string ReadLine();  // Empty at the end of its output.
  void Signal(int signal);

  // Closes its input, and gathers the rest of its output.
  Outcome Wait();

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

}  // namespace akin
