#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/log.h"

// A graphics device, for the layers that do not include Vulkan. For one thread unless said otherwise.
namespace earthrise::gpu {

class Device;
class Broker;

struct DeviceOptions {
  /// Run under the Khronos validation layer, with its synchronization checks.
  bool validate = false;
  /// A part of the name of the device to use, in any case; empty for the most capable.
  std::string name;
  /// The instance extensions that a window needs; empty for no window.
  std::vector<std::string> window_extensions;
  /// It chooses the device, in place of `name`; null for none. It is used only while that is opened.
  Broker* broker = nullptr;
  /// Where compiled pipelines are kept between runs; empty for nowhere.
  std::string cache{};
};

enum class DeviceKind { software, integrated, discrete };

/// Opens the most capable device. Throws InputError if there is none. `log` must outlive it.
[[nodiscard]] std::shared_ptr<Device> open_device(const DeviceOptions& options, Log& log);

[[nodiscard]] std::string name_of(const Device& device);
[[nodiscard]] DeviceKind kind_of(const Device& device);
/// Bytes; the machine's own for a software driver.
[[nodiscard]] size_t memory_of(const Device& device);
[[nodiscard]] int pipelines_made(const Device& device);
/// How many warnings and errors the validation layer has given; each went to the log.
[[nodiscard]] int validation_messages(const Device& device);

/// Whether an exception of the driver's says that the device is gone.
[[nodiscard]] bool tells_of_a_lost_device(const std::exception& error);

/// Stands for all the work submitted up to some moment.
using Ticket = uint64_t;
[[nodiscard]] Ticket last_ticket(const Device& device);
/// Returns false if the work is not finished within `patience`.
bool wait_for(Device& device, Ticket ticket,
              std::chrono::nanoseconds patience = std::chrono::nanoseconds::max());

}  // namespace earthrise::gpu
