#include "core/error.h"
#include "sky/spice/kernel_set.h"

namespace earthrise::sky {

std::unique_ptr<const KernelSet> load_kernels(const std::vector<Kernel>& kernels) {
  throw InputError(
      "{}: this Earthrise was built without CSPICE, so it cannot read kernels. Remove <spice>, or install "
      "micromamba, mamba or conda and run scripts/build again.",
      kernels.front().named_at);
}

}  // namespace earthrise::sky
