#include "model/device_queue.h"

#include <ATen/ops/empty.h>
#include <c10/core/Event.h>
#include <c10/core/StreamGuard.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "retrieval/base/error.h"

namespace akin {
namespace {

constexpr int kLanes = 4;

}  // namespace

void ThrowGpuFailure(const c10::Error& error) {
  const std::string& cause = error.msg();
  throw Error("the GPU failed: " + cause.substr(0, cause.find_first_of(".\n")) +
              "; close other programs that use it, or choose --device cpu");
}

DeviceQueue::DeviceQueue(at::Device device)
    : device_(device), lanes_(device.is_cpu() ? 0 : kLanes) {
  for (Lane& lane : lanes_) {
    lane.stream = c10::impl::VirtualGuardImpl(device.type()).getStreamFromGlobalPool(device);
  }
}

at::Tensor DeviceQueue::HostTensor(at::IntArrayRef shape, at::ScalarType type) const {
  return at::empty(shape, at::TensorOptions(type).pinned_memory(!lanes_.empty()));
}

std::vector<at::Tensor> DeviceQueue::Run(const at::Tensor& input, const Work& work) const {
  if (lanes_.empty()) return work(input);
  // A thread keeps to one lane, since cuBLAS sets memory aside for each pairing of the two.
  static std::atomic<unsigned> threads;
  thread_local const unsigned thread = threads++;
  Lane& lane = lanes_[thread % kLanes];
  try {
    std::vector<at::Tensor> results;
    c10::Event done(device_.type());
    {
      const std::scoped_lock lock(lane.mutex);
      const c10::StreamGuard on_stream(*lane.stream);
      for (const at::Tensor& result :
           work(input.to(device_, input.scalar_type(), /*non_blocking=*/true))) {
        results.push_back(
            HostTensor(result.sizes(), result.scalar_type()).copy_(result, /*non_blocking=*/true));
      }
      done.record(*lane.stream);
    }
    // CUDA's own wait spins.
    while (!done.query()) std::this_thread::sleep_for(std::chrono::microseconds(500));
    return results;
  } catch (const c10::Error& error) {
    ThrowGpuFailure(error);
  }
}

}  // namespace akin
