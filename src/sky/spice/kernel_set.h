#pragma once

#include <optional>

#include "sky/series.h"
#include "sky/spice/kernel_file.h"

namespace earthrise::sky {

struct KernelFault {
  /// If not, the kernels merely lack what was asked for.
  bool damaged = false;
  std::string reason;
};

template <class Value>
using KernelAnswer = tl::expected<Value, KernelFault>;

/// Loaded kernels; abstract so that a build can do without CSPICE. Times are ephemeris time, and bodies go by
/// their NAIF numbers. Safe from any thread. Several sets may exist, but each change between them reloads.
class KernelSet {
 public:
  virtual ~KernelSet() = default;

  [[nodiscard]] virtual const std::vector<Segment>& segments() const = 0;
  /// By the leap seconds of the kernels, or else of ERFA.
  [[nodiscard]] virtual double ephemeris_time(Utc utc) const = 0;
  /// Of a name, or of a number in digits.
  [[nodiscard]] virtual std::optional<int> body_number(const std::string& name) const = 0;
  /// Geometric.
  [[nodiscard]] virtual KernelAnswer<Motion> motion(int body, int centre, double time) const = 0;
  /// From ICRS axes.
  [[nodiscard]] virtual KernelAnswer<glm::dmat3> orientation(const char* frame, double time) const = 0;
};

/// Later kernels win. A meta-kernel stands for those that it lists. Throws InputError.
[[nodiscard]] std::unique_ptr<const KernelSet> load_kernels(const std::vector<Kernel>& kernels);

}  // namespace earthrise::sky
