#include "retrieval/store/specimen_names.h"

#include "retrieval/base/parallel.h"
#include "store/records.h"

namespace akin {
namespace {

constexpr std::size_t kBlockSize = 32768;

}  // namespace

SpecimenNames::SpecimenNames(const Library& library) {
  const std::size_t slots = library.database().Read(LastSlot) + 1;
  blocks_.resize((slots + kBlockSize - 1) / kBlockSize);
  ForEachBlock(slots, kBlockSize, [&](std::size_t first, std::size_t count) {
    Block& block = blocks_[first / kBlockSize];
    block.names.resize(count);
    library.database().Read([&](Connection& connection) {
      Sql row(connection,
              "SELECT s.id, f.root, f.path, s.part FROM specimens s "
              "CROSS JOIN files f ON f.id = s.file WHERE s.id >= ? AND s.id < ?");
      for (row.With(first, first + count); row.Next();) {
        const auto path = row.Get<std::string>(2);
        const auto part = row.Get<std::string>(3);
        block.names[row.Get<std::size_t>(0) - first] = {row.Get<RootId>(1), block.text.size(),
                                                        static_cast<std::uint32_t>(path.size()),
                                                        static_cast<std::uint32_t>(part.size())};
        block.text.append(path).append(part);
      }
    });
  });
  // Last, so that no file is newer than its root.
  for (const Root& root : library.Roots()) roots_[root.id] = root.path.string();
}

std::string SpecimenNames::Of(SpecimenId specimen) const {
  const std::size_t number = Slot(specimen) / kBlockSize;
  const std::size_t place = Slot(specimen) % kBlockSize;
  if (number >= blocks_.size() || place >= blocks_[number].names.size()) return "";
  const Pieces& name = blocks_[number].names[place];
  const std::string_view text = std::string_view(blocks_[number].text).substr(name.start);
  const auto root = roots_.find(name.root);
  return SpecimenName(root == roots_.end() ? std::string_view() : root->second,
                      text.substr(0, name.path_size), text.substr(name.path_size, name.part_size));
}

}  // namespace akin
