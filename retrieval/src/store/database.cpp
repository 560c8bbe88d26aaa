#include "store/database.h"

#include <sqlite3.h>

#include <algorithm>
#include <cstring>
#include <format>

#include "retrieval/base/error.h"
#include "store/schema.h"

namespace akin {
namespace {

constexpr int kOpenFlags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
constexpr std::size_t kReaders = 8;  // Each holds two files open.

int FormatOf(Connection& connection) {
  return *Sql(connection, "PRAGMA user_version").First<int>();
}

// SQLite does not wait for this one change, so two processes that create a library may collide.
void UseWriteAheadLog(Connection& connection) {
  for (int tries = 0; connection.tryExec("PRAGMA journal_mode = WAL") == SQLITE_BUSY; ++tries) {
    if (tries == 100) throw SQLite::Exception(connection.getHandle(), SQLITE_BUSY);
    sqlite3_sleep(20);
  }
}

// For a library that was copied from a local disk. With an exclusive lock, SQLite reads the log
// without shared memory. The change is never undone, not even on a local disk: that may be the
// file server's own, with other machines at work on the library.
void UseRollbackJournal(const std::string& file, int flags) {
  Connection(file, flags, kBusyMilliseconds)
      .exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE");
}

// Otherwise SQLite plans a statement again for each value that is looked up in an index.
void PlanOnce(const Connection& connection) {
  sqlite3_db_config(connection.getHandle(), SQLITE_DBCONFIG_ENABLE_QPSG, 1, nullptr);
}

}  // namespace

Connection::Borrowed Connection::Borrow(const char* text) {
  for (auto& idle : idle_) {
    if (!idle || idle->getQuery() != text) continue;
    idle->clearBindings();
    return {idle.release(), {this}};
  }
  return {std::make_unique<SQLite::Statement>(*this, text).release(), {this}};
}

void Connection::GiveBack::operator()(SQLite::Statement* statement) const noexcept {
  statement->tryReset();
  auto& idle = connection->idle_;
  auto place = std::ranges::find(idle, nullptr);
  if (place == idle.end()) place = idle.begin() + connection->next_++ % idle.size();
  place->reset(statement);
}

std::vector<float> Sql::Floats(int index) const {
  const SQLite::Column column = statement_->getColumn(index);
  std::vector<float> floats(column.getBytes() / sizeof(float));
  if (!floats.empty()) std::memcpy(floats.data(), column.getBlob(), floats.size() * sizeof(float));
  return floats;
}

Database::Database(const std::filesystem::path& folder, OpenMode mode, Placement placement)
    : folder_(folder) {
  const std::string file = (folder / kDatabaseName).string();
  int format = 0;
  try {
    const int first_flags = kOpenFlags | (mode == OpenMode::kCreate ? SQLite::OPEN_CREATE : 0);
    if (placement == Placement::kCluster) UseRollbackJournal(file, first_flags);
    writer_.emplace(file, first_flags, kBusyMilliseconds);
    format = FormatOf(*writer_);
    if (format == 0 && placement == Placement::kLocal) UseWriteAheadLog(*writer_);
    const bool logs = Sql(*writer_, "PRAGMA journal_mode").First<std::string>() == "wal";
    if (!logs) writer_->exec("PRAGMA cache_spill = OFF");  // It would lock readers out early.
    writer_->exec("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216");
    // All now, while the path is surely this library's. With a rollback journal, one process's
    // overlapping reads would keep its lock for good, and no other could commit.
    while (idle_readers_.size() < (logs ? kReaders : 1)) {
      PlanOnce(idle_readers_.emplace_back(file, kOpenFlags, kBusyMilliseconds));
      FormatOf(idle_readers_.back());
    }
  } catch (const SQLite::Exception& error) {
    ThrowStoreError(folder_, error);
  }
  PlanOnce(*writer_);
  if (format > kLibraryFormat) {
    throw FileError(folder, std::format("this library has format {} and this Akin reads up to {}; "
                                        "open it with a newer Akin",
                                        format, kLibraryFormat));
  }
  if (format > 0) {
    try {
      writer_->exec(kOptionalTables);
    } catch (const SQLite::Exception& error) {
      ThrowStoreError(folder_, error);
    }
    return;
  }
  Write([](Connection& connection) {
    if (FormatOf(connection) > 0) return;
    connection.exec(kSchema);
    connection.exec(kOptionalTables);
    connection.exec(std::format("PRAGMA user_version = {}", kLibraryFormat));
  });
}

Database::Loan::Loan(Database& owner) : lender(owner) {
  std::unique_lock lock(lender.lending_);
  lender.returned_.wait(lock, [&] { return !lender.idle_readers_.empty(); });
  borrowed.splice(borrowed.begin(), lender.idle_readers_, lender.idle_readers_.begin());
}

Database::Loan::~Loan() {
  const std::scoped_lock lock(lender.lending_);
  lender.idle_readers_.splice(lender.idle_readers_.begin(), borrowed);
  lender.returned_.notify_all();
}

void ThrowStoreError(const std::filesystem::path& folder, const SQLite::Exception& error) {
  switch (error.getErrorCode()) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
      ThrowCannotWrite(folder, error.what());
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      ThrowDamaged(folder, error.what());
    case SQLITE_BUSY:
      throw FileError(folder, "another program keeps the library locked; close it and try again");
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      throw FileError(folder, std::format("the library cannot be opened ({}); check that you may "
                                          "write to its folder and that the disk has space",
                                          error.what()));
    default:
      throw FileError(folder, error.what());
  }
}

void ThrowCannotWrite(const std::filesystem::path& folder, std::string_view cause) {
  throw FileError(folder, std::format("the library cannot be written ({}); earlier work is safe: "
                                      "free some disk space and run this again",
                                      cause));
}

void ThrowDamaged(const std::filesystem::path& folder, std::string_view cause) {
  throw FileError(folder, std::format("the library is damaged ({}); restore it from a backup, or "
                                      "index into a new one",
                                      cause));
}

}  // namespace akin
