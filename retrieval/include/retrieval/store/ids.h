#pragma once

#include <cstddef>
#include <cstdint>

namespace akin {

enum class RootId : std::int64_t {};
enum class FileId : std::int64_t {};
enum class SpecimenId : std::int64_t {};
enum class EncoderId : std::int64_t {};
enum class EditId : std::int64_t {};
enum class ConceptId : std::int64_t {};

// Specimen ids count up from 1, so they index arrays.
constexpr std::size_t Slot(SpecimenId id) { return static_cast<std::size_t>(id); }

}  // namespace akin
