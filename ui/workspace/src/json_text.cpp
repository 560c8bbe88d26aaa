// DumpJson and ParseJson. The JSON library takes only valid UTF-8, so while a stray byte is in its
// hands it travels as the private character U+10FE00 + byte.

#include <charconv>
#include <format>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "workspace/json.h"

namespace akin {
namespace {

constexpr int kDeepestNesting = 32;
constexpr std::string_view kStandInStart = "\xF4\x8F";

std::string StandIn(unsigned char byte) {
  return std::string(kStandInStart) + static_cast<char>(0xB8 | byte >> 6) +
         static_cast<char>(0x80 | (byte & 0x3F));
}

template <typename Replace>
void ReplaceStandIns(std::string& text, const Replace& replace) {
  if (text.find(kStandInStart) == std::string::npos) return;
  std::string replaced;
  for (std::string_view rest = text; !rest.empty();) {
    const bool found = rest.starts_with(kStandInStart) && (rest[2] & 0xFE) == 0xBA;
    if (found) {
      replaced += replace(static_cast<unsigned char>((rest[2] & 3) << 6 | (rest[3] & 0x3F)));
    } else {
      replaced += rest.front();
    }
    rest.remove_prefix(found ? 4 : 1);
  }
  text = std::move(replaced);
}

void HideStrayBytes(Json& value) {
  if (value.is_string()) value = EscapeInvalidBytes(value.get_ref<std::string&>(), StandIn);
  if (!value.is_structured()) return;
  for (Json& child : value) HideStrayBytes(child);
}

// The code unit of the `\uXXXX` that starts the text, or 0.
unsigned EscapedUnit(std::string_view text) {
  unsigned unit = 0;
  if (text.size() >= 6 && text.starts_with("\\u"))
    std::from_chars(&text[2], &text[2] + 4, unit, 16);
  return unit;
}

std::string HideEscapedBytes(std::string_view text) {
  std::string hidden;
  while (!text.empty()) {
    const unsigned unit = EscapedUnit(text);
    const bool is_byte = unit >= 0xDC80 && unit <= 0xDCFF;
    const bool is_pair = unit >= 0xD800 && unit <= 0xDBFF;
    const std::size_t length = is_byte ? 6 : is_pair ? 12 : text.starts_with('\\') ? 2 : 1;
    const std::string_view taken = text.substr(0, length);
    hidden += is_byte ? StandIn(unit & 0xFF) : taken;
    text.remove_prefix(taken.size());
  }
  return hidden;
}

}  // namespace

std::string DumpJson(Json value) {
  HideStrayBytes(value);
  std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  ReplaceStandIns(text, [](unsigned char byte) { return std::format("\\udc{:02x}", byte); });
  return text;
}

Json ParseJson(std::string_view text) {
  const auto visit = [](int depth, Json::parse_event_t event, Json& value) {
    if (depth > kDeepestNesting) {
      throw UsageError(std::format("the JSON nests more than {} deep", kDeepestNesting));
    }
    if (event == Json::parse_event_t::value && value.is_string()) {
      ReplaceStandIns(value.get_ref<std::string&>(),
                      [](unsigned char byte) { return static_cast<char>(byte); });
    }
    return true;
  };
  try {
    return Json::parse(HideEscapedBytes(EscapeInvalidBytes(text, StandIn)), visit);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw UsageError(std::format("not JSON:{}", message.substr(message.find(']') + 1, 160)));
  }
}

}  // namespace akin
