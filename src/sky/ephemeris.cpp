#include "sky/ephemeris.h"

#include "core/error.h"
#include "core/text.h"
#include "sky/spice/kernel_sky.h"

namespace earthrise::sky {
namespace {

tl::unexpected<std::string> want_of_kernels(const std::string& spacecraft) {
  return tl::unexpected(
      fmt::format("spice={}: the scene has no kernels. Add <spice><kernel src=\"FILE.bsp\"/></spice>.",
                  quote(spacecraft)));
}

template <class Value>
Value value_or_throw(tl::expected<Value, std::string> answer) {
  if (!answer) throw InputError("{}", answer.error());
  return std::move(*answer);
}

}  // namespace

Ephemeris::Ephemeris(const std::vector<Kernel>& kernels)
    : kernels_(kernels.empty() ? nullptr : std::make_shared<const KernelSky>(kernels)) {}

Heavens Ephemeris::at(BodyKind body, Utc utc) const {
  return kernels_ ? value_or_throw(kernels_->at(body, utc)) : series_heavens(body, utc);
}

Heavens Ephemeris::at(BodyKind body, Utc utc, Log& log) const {
  if (kernels_) {
    const auto heavens = kernels_->at(body, utc);
    if (heavens) return *heavens;
    log.warn_once("kernels", heavens.error() + " Meanwhile ERFA places the sky.");
  }
  return series_heavens(body, utc);
}

std::string Ephemeris::coverage() const { return kernels_ ? kernels_->coverage() : ""; }

void Ephemeris::warn_of_gaps(BodyKind body, Log& log) const {
  if (kernels_) kernels_->warn_of_gaps(body, log);
}

std::string Ephemeris::coverage_of(const std::string& spacecraft, BodyKind body) const {
  return value_or_throw(kernels_ ? kernels_->coverage_of(spacecraft, body) : want_of_kernels(spacecraft));
}

tl::expected<Flight, std::string> Ephemeris::flight_of(const std::string& spacecraft, BodyKind body,
                                                       Utc utc) const {
  return kernels_ ? kernels_->flight_of(spacecraft, body, utc) : want_of_kernels(spacecraft);
}

}  // namespace earthrise::sky
