#pragma once

#include <ATen/core/Tensor.h>

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

namespace akin {

[[noreturn]] void ThrowGpuFailure(const c10::Error& error);

// Takes work from many threads to one device. On a GPU, one thread's copies overlap another's
// kernels, and a thread that waits leaves its core to those that decode.
class DeviceQueue {
 public:
  explicit DeviceQueue(at::Device device);

  // Memory that the device can copy from while the caller goes on.
  at::Tensor HostTensor(at::IntArrayRef shape, at::ScalarType type) const;

  // Gives `work` a copy of `input` on the device, and returns its results on the host.
  using Work = std::function<std::vector<at::Tensor>(const at::Tensor& input)>;
  std::vector<at::Tensor> Run(const at::Tensor& input, const Work& work) const;

 private:
  // The batches of one lane take turns, so they share their working memory.
  struct Lane {
    std::mutex mutex;
    std::optional<c10::Stream> stream;
  };

  at::Device device_;
  mutable std::vector<Lane> lanes_;  // None for the processor.
};

}  // namespace akin
