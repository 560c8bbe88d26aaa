#include "app/key_file.h"

#include <glib.h>

#include <memory>
#include <sstream>

namespace akin {
namespace {

std::string Take(char* text) { return std::unique_ptr<char, void (*)(void*)>(text, g_free).get(); }

}  // namespace

KeyFile::KeyFile(std::string_view text) {
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    const std::size_t equals = line.find('=');
    if (equals == std::string::npos) continue;
    Append(line.substr(0, equals), Take(g_strcompress(line.c_str() + equals + 1)));
  }
}

std::string KeyFile::Text() const {
  std::string text;
  for (const auto& [key, values] : values_) {
    for (const std::string& value : values) {
      text += key + '=' + Take(g_strescape(value.c_str(), "\"")) + '\n';
    }
  }
  return text;
}

std::vector<std::string> KeyFile::List(const std::string& key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? std::vector<std::string>() : found->second;
}

void KeyFile::Append(const std::string& key, std::string value) {
  values_[key].push_back(std::move(value));
}

}  // namespace akin
