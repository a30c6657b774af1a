# shellcheck shell=bash
# Sourced after setup.sh. Debian 12's Vulkan validation layer misses synchronization faults on the attachments
# of dynamic rendering; conda-forge's catches them.

# Exports what makes programs load the recent layer, if it can be had.
use_recent_validation_layer() {
  local prefix=${root:?}/build/conda
  local library=$prefix/lib/libVkLayer_khronos_validation.so
  local manifest=VkLayer_khronos_validation.json
  if [[ ! -f $library ]] && ! conda_install "$prefix" vulkan-validation-layers; then
    say "using the system's validation layer; Debian 12's misses some synchronization faults." \
      "A newer one is fetched when micromamba, mamba or conda can reach conda-forge."
    return
  fi

  # The package's manifest gives a bare file name, by which the loader would find the system's layer.
  mkdir -p "$prefix/layers"
  local text
  text=$(<"$prefix/share/vulkan/explicit_layer.d/$manifest")
  printf '%s\n' "${text/\"${library##*/}\"/"\"$library\""}" >"$prefix/layers/$manifest"
  export VK_LAYER_PATH=$prefix/layers EARTHRISE_TEST_RECENT_LAYER=1
  # Two synchronization checks that are off by default: from pass to pass, and on what shaders read.
  export VK_KHRONOS_VALIDATION_SYNCVAL_LOAD_OP_AFTER_STORE_OP_VALIDATION=1
  export VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC=1

  # The layer needs its own, newer libstdc++. LD_PRELOAD cannot hold a path with a space, so a folder that
  # holds only that library goes on the search path.
  ln -sf ../lib/libstdc++.so.6 "$prefix/layers/"
  export LD_LIBRARY_PATH=$prefix/layers${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}
