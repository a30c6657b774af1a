# shellcheck shell=bash
# Sourced after setup.sh. conda-forge's software Vulkan driver is years newer than Debian 12's.

# Exports what makes it the only driver.
use_newer_driver() {
  local prefix=${root:?}/build/lavapipe
  [[ -f $prefix/lib/libvulkan_lvp.so ]] || conda_install "$prefix" mesa-lavapipe ||
    fail "the newer driver needs micromamba, mamba or conda, and conda-forge."
  printf '{"file_format_version": "1.0.0", "ICD": {"library_path": "./lib/libvulkan_lvp.so", "api_version": "1.3.0"}}\n' \
    >"$prefix/driver.json"
  # The program would otherwise have loaded the system's older copies of these by then.
  mkdir -p "$prefix/first"
  ln -sf "$prefix"/lib/lib{xcb*,drm,stdc++}.so.* "$prefix/first/"
  export VK_DRIVER_FILES=$prefix/driver.json LD_LIBRARY_PATH=$prefix/first${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}
