#pragma once

// Compiles a function for AVX2 as well, and lets the processor choose.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define EARTHRISE_WIDE __attribute__((target_clones("avx2", "default")))
#else
#define EARTHRISE_WIDE
#endif
