# shellcheck shell=bash
# Sourced after setup.sh. Each function chooses a sanitizer's preset, and exports its options.

use_address_sanitizer() {
  use_preset sanitize
  # Graphics drivers keep memory until the process ends, and a test preloads a library of its own.
  export ASAN_OPTIONS=${ASAN_OPTIONS:-detect_leaks=0:verify_asan_link_order=0}
  export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
}

use_thread_sanitizer() {
  use_preset sanitize-threads
  # Without these, half of the time goes on page faults in its shadow of the memory.
  local quicker=no_huge_pages_for_shadow=0:clear_shadow_mmap_threshold=16777216
  export TSAN_OPTIONS=${TSAN_OPTIONS:-$quicker:suppressions=\"${root:?}/tests/thread_suppressions.txt\"}

  # conda-forge's runtime is quicker than that of g++ 12, and takes its place.
  local prefix=$root/build/libsanitizer
  [[ -f $prefix/lib/libtsan.so.2 ]] || conda_install "$prefix" --no-deps libsanitizer || return 0
  export LD_LIBRARY_PATH=$prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}
