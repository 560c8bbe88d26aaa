#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>

#include <array>
#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <type_traits>

#include "retrieval/store/library.h"
#include "store/placement.h"

namespace akin {

// Keeps the statements that it has prepared: most take longer to parse than to run.
class Connection : public SQLite::Database {
 public:
  using SQLite::Database::Database;

  struct GiveBack {
    Connection* connection;
    void operator()(SQLite::Statement* statement) const noexcept;
  };
  using Borrowed = std::unique_ptr<SQLite::Statement, GiveBack>;

  Borrowed Borrow(const char* text);

 private:
  std::array<std::unique_ptr<SQLite::Statement>, 64> idle_;
  std::size_t next_ = 0;  // Once all are taken, the places are given up in turn.
};

inline constexpr const char* kDatabaseName = "akin.sqlite";

// Long enough to wait out another process's import of a million rows.
inline constexpr int kBusyMilliseconds = 60'000;

[[noreturn]] void ThrowStoreError(const std::filesystem::path& folder,
                                  const SQLite::Exception& error);

// A prepared statement that takes and gives our own types.
class Sql {
 public:
  Sql(Connection& connection, const char* text) : statement_(connection.Borrow(text)) {}

  // Starts again with these parameters.
  template <typename... Values>
  Sql& With(const Values&... values) {
    statement_->reset();
    [[maybe_unused]] int index = 0;
    (Bind(++index, values), ...);
    return *this;
  }

  // Runs a statement that gives no rows, and returns how many rows it changed.
  template <typename... Values>
  int Run(const Values&... values) {
    return With(values...).statement_->exec();
  }

  // The first column of the first row, if there is one and it is not null.
  template <typename T, typename... Values>
  std::optional<T> First(const Values&... values) {
    auto first = With(values...).Next() ? Optional<T>(0) : std::nullopt;
    statement_->reset();
    return first;
  }

  bool Next() { return statement_->executeStep(); }

  template <typename T>
  T Get(int index) const {
    const SQLite::Column column = statement_->getColumn(index);
    if constexpr (std::is_same_v<T, std::string>) {
      return column.getString();
    } else if constexpr (std::is_floating_point_v<T>) {
      return column.getDouble();
    } else {
      return static_cast<T>(column.getInt64());
    }
  }

  template <typename T>
  std::optional<T> Optional(int index) const {
    return statement_->isColumnNull(index) ? std::nullopt : std::optional<T>(Get<T>(index));
  }

  std::vector<float> Floats(int index) const;

 private:
  template <typename T>
  void Bind(int index, const T& value) {
    if constexpr (requires { value.has_value(); }) {
      value ? Bind(index, *value) : statement_->bind(index);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      statement_->bind(index, std::string(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      statement_->bind(index, value);
    } else if constexpr (std::is_scalar_v<T>) {
      statement_->bind(index, static_cast<std::int64_t>(value));
    } else {  // A span becomes a blob.
      statement_->bind(index, value.data(), static_cast<int>(value.size_bytes()));
    }
  }

  Connection::Borrowed statement_;
};

// The library's one commit point. It has several reading connections, so that a read waits neither
// for another nor for writing. With the rollback journal that a cluster's file system needs it has
// one, which waits for a commit.
class Database {
 public:
  Database(const std::filesystem::path& folder, OpenMode mode, Placement placement);

  // Each runs `body(Connection&)` in one transaction, and turns SQLite's failures into Error.
  // Inside a Write, both join its transaction.
  template <typename Body>
  auto Read(const Body& body) {
    if (writing_thread_ == std::this_thread::get_id()) return body(*writer_);
    Loan loan(*this);
    return Transact(loan.borrowed.front(), SQLite::TransactionBehavior::DEFERRED, body);
  }
  template <typename Body>
  auto Write(const Body& body) {
    if (writing_thread_ == std::this_thread::get_id()) return body(*writer_);
    const std::scoped_lock lock(writing_);
    const Holder holder(writing_thread_);
    return Transact(*writer_, SQLite::TransactionBehavior::IMMEDIATE, body);
  }

 private:
  // Names the thread that holds the writing connection, for as long as it lives.
  struct Holder {
    explicit Holder(std::atomic<std::thread::id>& holder) : thread(holder) {
      thread = std::this_thread::get_id();
    }
    ~Holder() { thread = std::thread::id(); }
    std::atomic<std::thread::id>& thread;
  };

  // An idle reading connection, for as long as it lives.
  struct Loan {
    explicit Loan(Database& owner);
    ~Loan();
    Database& lender;
    std::list<Connection> borrowed;
  };

  template <typename Body>
  auto Transact(Connection& connection, SQLite::TransactionBehavior behavior, const Body& body) {
    try {
      SQLite::Transaction transaction(connection, behavior);
      if constexpr (std::is_void_v<decltype(body(connection))>) {
        body(connection);
        transaction.commit();
      } else {
        auto result = body(connection);
        transaction.commit();
        return result;
      }
    } catch (const SQLite::Exception& error) {
      ThrowStoreError(folder_, error);
    }
  }

  std::filesystem::path folder_;
  std::list<Connection> idle_readers_;  // The latest used first, since its pages are warm.
  std::optional<Connection> writer_;
  std::mutex lending_;
  std::condition_variable returned_;
  std::mutex writing_;
  std::atomic<std::thread::id> writing_thread_;
};

// For a write that failed, which is nearly always a full disk.
[[noreturn]] void ThrowCannotWrite(const std::filesystem::path& folder, std::string_view cause);
[[noreturn]] void ThrowDamaged(const std::filesystem::path& folder, std::string_view cause);

}  // namespace akin
