#pragma once

#include <memory>

#include "indexer/model/encoder.h"
#include "model/checkpoint.h"

namespace akin {

// Throws Error with the cause.
std::unique_ptr<Encoder> MakeVitEncoder(const Checkpoint& checkpoint, Precision precision,
                                        Device device);

}  // namespace akin
