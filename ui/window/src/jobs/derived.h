#pragma once

#include <any>
#include <memory>
#include <string>
#include <utility>

#include "jobs/worker.h"

namespace akin {

// A value that a worker computes from some inputs. The old value stays until the new one arrives,
// and one computation runs at a time: inputs that come and go meanwhile cost nothing, and asking
// again afterwards gets the newest ones computed.
template <typename Value>
class Derived {
 public:
  // Runs `compute()` unless `inputs` are those of the last run. It must own all that it reads.
  template <typename Inputs, typename Compute>
  void Want(Worker& worker, const Inputs& inputs, Compute compute) {
    const auto* last = std::any_cast<Inputs>(&inputs_);
    if (slot_->pending || (last != nullptr && *last == inputs)) return;
    inputs_ = inputs;
    slot_->pending = true;
    slot_->error.clear();
    worker.Post(
        [&worker, slot = slot_, compute = std::move(compute)]() -> Reply {
          return [&worker, slot, value = std::make_shared<const Value>(compute())] {
            worker.Discard(std::exchange(slot->value, value));
            slot->pending = false;
            slot->arrived = true;
          };
        },
        [slot = slot_](const std::string& error) {
          slot->pending = false;
          slot->error = error;
        });
  }

  const Value& operator*() const { return *slot_->value; }
  const Value* operator->() const { return slot_->value.get(); }
  const std::shared_ptr<const Value>& shared() const { return slot_->value; }

  bool pending() const { return slot_->pending; }
  bool arrived() const { return slot_->arrived; }            // Until then the value is Value{}.
  const std::string& error() const { return slot_->error; }  // Of the last run, if it failed.

 private:
  // Shared with the job, whose reply may come after this object has gone.
  struct Slot {
    std::shared_ptr<const Value> value = std::make_shared<const Value>();
    std::string error;
    bool pending = false;
    bool arrived = false;
  };

  std::any inputs_;
  std::shared_ptr<Slot> slot_ = std::make_shared<Slot>();
};

}  // namespace akin
