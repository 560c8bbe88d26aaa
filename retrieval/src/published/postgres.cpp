#include "published/postgres.h"

#include <libpq-fe.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>
#include <future>
#include <map>

#include "retrieval/base/error.h"
#include "retrieval/base/text.h"

namespace akin {
namespace {

// Whether a wrong separator has run other settings into this one, whose value messages may quote.
bool SwallowsOthers(const PQconninfoOption& option) {
  const std::string_view keyword = option.keyword;
  const std::string_view value = option.val;
  if (*option.dispchar != 0) return false;  // Such as the password itself.
  if (keyword == "port") return value.find_first_not_of("0123456789, ") != value.npos;
  if (keyword == "options") return FoldCase(value).find("password=") != std::string::npos;
  return value.find('=') != value.npos || value.find('@', value.find(':')) != value.npos;
}

[[noreturn]] void FailAsUnreadable() {
  throw UsageError(
      "a server cannot be read; write it like postgresql://user@host:5432/database?option=value, "
      "with %40 for an @ and %2F for a / inside any part");
}

// libpq's own message for a string that it cannot read quotes the string, password and all.
std::string LabelOf(const std::string& connection) {
  const std::size_t scheme = connection.find("://");
  const std::size_t at = connection.rfind('@');
  // libpq would take the rest of such a password for the host or the database, and show it.
  const bool ambiguous = scheme != std::string::npos && at != std::string::npos &&
                         connection.find_first_of("@/", scheme + 3) != at;
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(connection.c_str(), nullptr), PQconninfoFree);
  if (!options || ambiguous) FailAsUnreadable();
  std::map<std::string, std::string> given;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val == nullptr) continue;
    if (SwallowsOthers(*option)) FailAsUnreadable();
    given[option->keyword] = option->val;
  }
  std::string label = given["service"] + given["host"];
  if (given.contains("port")) label += ':' + given["port"];
  if (given.contains("dbname")) label += '/' + given["dbname"];
  return label;
}

}  // namespace

ServerRows::ServerRows(pg_result* result) : result_(result, PQclear) {}

int ServerRows::size() const { return PQntuples(result_.get()); }

std::string_view ServerRows::Text(int row, int column) const {
  return {PQgetvalue(result_.get(), row, column),
          static_cast<std::size_t>(PQgetlength(result_.get(), row, column))};
}

double ServerRows::Number(int row, int column) const {
  return ParseNumber(Text(row, column)).value_or(0);
}

Server::Server(const std::string& connection) : label_(LabelOf(connection)) {
  // The connection string comes after the limits, so that it can set others.
  const std::array keywords{"connect_timeout",
                            "keepalives_idle",
                            "keepalives_interval",
                            "tcp_user_timeout",
                            "dbname",
                            "client_encoding",
                            "application_name",
                            static_cast<const char*>(nullptr)};
  const std::array values{"10", "15", "5", "60000", connection.c_str(), "UTF8", "akin"};
  connection_ = {PQconnectdbParams(keywords.data(), values.data(), /*expand_dbname=*/1), PQfinish};
  if (PQstatus(connection_.get()) != CONNECTION_OK) Fail(PQerrorMessage(connection_.get()));
  RunScript("SET client_min_messages = error; SET jit = off");
}

ServerRows Server::Run(const std::string& sql, const std::vector<std::string>& values) {
  std::vector<const char*> texts(values.size());
  std::ranges::transform(values, texts.begin(), &std::string::c_str);
  return Check(PQexecParams(connection_.get(), sql.c_str(), static_cast<int>(texts.size()), nullptr,
                            texts.data(), nullptr, nullptr, /*resultFormat=*/1));
}

void Server::RunScript(const std::string& sql) { Check(PQexec(connection_.get(), sql.c_str())); }

void Server::Copy(const std::string& table, const std::function<std::string()>& next) {
  RunScript(std::format("COPY {} FROM STDIN", table));
  for (std::string lines; !(lines = next()).empty();) {
    if (PQputCopyData(connection_.get(), lines.data(), static_cast<int>(lines.size())) != 1) break;
  }
  PQputCopyEnd(connection_.get(), nullptr);
  Check(PQgetResult(connection_.get()));
  PQgetResult(connection_.get());  // The null that ends a command.
}

ServerRows Server::Check(pg_result* result) const {
  const ServerRows rows(result);
  const ExecStatusType status = PQresultStatus(result);
  if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_COPY_IN) {
    return rows;
  }
  const char* cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
  Fail(cause != nullptr ? cause : PQerrorMessage(connection_.get()));
}

void Server::Fail(std::string_view cause) const {
  throw Error(std::format("server {}: {}; check that it runs, has pgvector and lets you in", label_,
                          Trim(cause.substr(0, cause.find('\n')))));
}

std::vector<Server> Connect(const std::vector<std::string>& connections) {
  if (connections.empty()) {
    throw UsageError("no server is named; give each with --server, or all in AKIN_SERVERS");
  }
  return {connections.begin(), connections.end()};
}

void OnEach(std::vector<Server>& servers, const std::function<void(Server&, std::size_t)>& body) {
  std::vector<std::future<void>> calls;
  calls.reserve(servers.size());
  for (std::size_t i = 0; i < servers.size(); ++i) {
    calls.push_back(std::async(std::launch::async, body, std::ref(servers[i]), i));
  }
  for (auto& call : calls) call.get();
}

std::string TextLiteral(std::string_view text) {
  std::string literal(text);
  std::erase(literal, '\0');
  return Printable(literal);
}

std::string ArrayLiteral(std::span<const std::string> elements) {
  std::string literal = "{";
  for (const std::string& element : elements) {
    literal += literal.size() > 1 ? ",\"" : "\"";
    for (const char letter : element) {
      if (letter == '"' || letter == '\\') literal += '\\';
      literal += letter;
    }
    literal += '"';
  }
  return literal + '}';
}

std::string VectorLiteral(std::span<const float> values) {
  std::string literal;
  std::array<char, 32> digits{};
  for (const float value : values) {
    literal += literal.empty() ? '[' : ',';
    const float finite = std::isnormal(value) ? value : 0;  // pgvector takes no other.
    literal.append(digits.data(), std::to_chars(digits.data(), &digits.back(), finite).ptr);
  }
  return literal + ']';
}

std::string BytesLiteral(std::span<const std::byte> bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string literal = "\\x";
  for (const std::byte byte : bytes) {
    literal += kDigits[std::to_integer<int>(byte) / 16];
    literal += kDigits[std::to_integer<int>(byte) % 16];
  }
  return literal;
}

std::string CopyLine(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& cell : cells) {
    for (const char letter : cell) {
      const bool special = letter == '\\' || letter == '\t' || letter == '\n' || letter == '\r';
      if (special) line += '\\';
      line += letter == '\n' ? 'n' : letter == '\r' ? 'r' : letter;
    }
    line += &cell == &cells.back() ? '\n' : '\t';
  }
  return line;
}

}  // namespace akin
