#pragma once

#include <memory>

#include "indexer/model/encoder.h"

namespace akin {

class Arithmetic;

// Settles kAuto. Throws Error for kCuda where there is no GPU to use.
Device UsableDevice(Device wanted);

// LibTorch's own operators, which also give gradients: float32 for kExact, bfloat16 for kFast.
std::shared_ptr<const Arithmetic> TorchArithmetic(Device device, Precision precision);

// Our own fused kernels, on the calling thread, with linear layers in 8-bit integers.
std::shared_ptr<const Arithmetic> Int8Arithmetic();

}  // namespace akin
