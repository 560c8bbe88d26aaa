#pragma once

#include <memory>

#include "model/arithmetics.h"
#include "model/checkpoint.h"

namespace akin {

// Throws Error with the cause.
std::unique_ptr<Encoder> MakeVitEncoder(const Checkpoint& checkpoint,
                                        std::shared_ptr<const Arithmetic> arithmetic);

}  // namespace akin
