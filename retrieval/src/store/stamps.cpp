#include "retrieval/store/stamps.h"

#include "store/database.h"

namespace akin {

FileStamp ReadStamp(const Library& library, SpecimenId specimen) {
  return library.database().Read([specimen](Connection& connection) {
    Sql row(connection,
            "SELECT size, modified, hash FROM specimens s JOIN files f ON f.id = s.file WHERE s.id "
            "= ?");
    if (!row.With(specimen).Next()) return FileStamp{};
    return FileStamp{row.Get<std::int64_t>(0), row.Get<std::int64_t>(1), row.Get<std::string>(2)};
  });
}

}  // namespace akin
