#pragma once

#include <cstdint>
#include <span>

#include "retrieval/base/files.h"
#include "retrieval/search/algebra.h"
#include "retrieval/store/embedding.h"

namespace akin {

using Row = std::uint32_t;

// Vectors as the model gave them, read in place from a mapped file.
class StoredRows {
 public:
  StoredRows(MappedFile file, std::size_t size, int dimension)
      : file_(std::move(file)), size_(size), dimension_(dimension) {}
  virtual ~StoredRows() = default;

  std::size_t size() const { return size_; }
  int dimension() const { return dimension_; }

  virtual Matrix Read(std::span<const Row> rows) const = 0;
  virtual void Dot(std::span<const Row> rows, const Vector& weights, float* products) const = 0;

 protected:
  const std::byte* bytes() const { return file_.bytes().data(); }

 private:
  MappedFile file_;
  std::size_t size_;
  int dimension_;
};

// One float32 row an image.
class WholeRows final : public StoredRows {
 public:
  using StoredRows::StoredRows;

  std::span<const float> At(Row row) const;
  Matrix Read(std::span<const Row> rows) const override;
  void Dot(std::span<const Row> rows, const Vector& weights, float* products) const override;
};

// kSegmentsPerImage int8 rows an image.
class SegmentRows final : public StoredRows {
 public:
  SegmentRows(MappedFile file, std::size_t images, const EncoderInfo& encoder);

  // Without the means.
  Regions Layout(Row image) const;
  Matrix Read(std::span<const Row> rows) const override;
  void Dot(std::span<const Row> rows, const Vector& weights, float* products) const override;

 private:
  float Scale(Row row) const;
  const std::int8_t* Codes(Row row) const;

  std::size_t image_bytes_;
  int patches_;
};

}  // namespace akin
