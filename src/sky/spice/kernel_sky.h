#pragma once

#include <map>
#include <mutex>

#include "sky/spice/coverage.h"

namespace earthrise::sky {

/// The part of Ephemeris that reads kernels, whose functions these are. The series stand in for what the
/// kernels have at no time at all. Errors are messages for the user. Safe from any thread.
class KernelSky {
 public:
  /// Throws InputError.
  explicit KernelSky(const std::vector<Kernel>& kernels);

  [[nodiscard]] tl::expected<Heavens, std::string> at(BodyKind body, Utc utc) const;
  [[nodiscard]] const std::string& coverage() const { return coverage_; }
  void warn_of_gaps(BodyKind body, Log& log) const;
  [[nodiscard]] tl::expected<std::string, std::string> coverage_of(const std::string& spacecraft,
                                                                   BodyKind body) const;
  [[nodiscard]] tl::expected<Flight, std::string> flight_of(const std::string& spacecraft, BodyKind body,
                                                            Utc utc) const;

 private:
  [[nodiscard]] KernelAnswer<Places> places(BodyKind body, double time) const;
  [[nodiscard]] KernelAnswer<glm::dmat3> orientation(BodyKind body, double time, Utc utc) const;
  [[nodiscard]] KernelAnswer<Heavens> heavens(BodyKind body, double time, Utc utc) const;
  [[nodiscard]] KernelAnswer<Flight> flight(int spacecraft, BodyKind body, double time, Utc utc) const;
  [[nodiscard]] tl::expected<std::string, std::string> find_path_coverage(const std::string& spacecraft,
                                                                          BodyKind body) const;

  std::unique_ptr<const KernelSet> kernels_;
  std::string named_at_;
  bool has_places_ = false;
  bool has_earth_frame_ = false;
  bool has_moon_frame_ = false;
  std::string coverage_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<std::string, BodyKind>, tl::expected<std::string, std::string>> path_coverages_;
};

}  // namespace earthrise::sky
