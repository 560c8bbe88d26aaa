#include "journeys/program.h"

#include <sstream>
#include <stdexcept>

namespace akin {

std::vector<std::string> Program::Command(const std::vector<std::string>& arguments) const {
  std::vector<std::string> command{AKIN_PROGRAM};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.insert(command.end(), {"--library", library_.string()});
  return command;
}

Outcome Program::Run(const std::vector<std::string>& arguments) const {
  return Process(Command(arguments), options_).Wait();
}

std::vector<Json> Program::Lines(std::vector<std::string> arguments) const {
  arguments.emplace_back("--json");
  const Outcome outcome = Run(arguments);
  if (outcome.status != 0) throw std::runtime_error(arguments.front() + " failed: " + outcome.err);
  std::vector<Json> lines;
  std::istringstream out(outcome.out);
  for (std::string line; std::getline(out, line);) lines.push_back(ParseJson(line));
  return lines;
}

std::vector<std::string> Program::Search(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "search");
  const Json reply = Line(arguments);
  std::vector<std::string> paths;
  for (const Json& result : reply.at("results")) paths.push_back(result.at("path"));
  return paths;
}

}  // namespace akin
