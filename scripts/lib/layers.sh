# shellcheck shell=bash
# Sourced after setup.sh: the layer rule, and the proof that it can fail.

# check_layers FOLDER: for a folder like src/.
check_layers() (
  cd "$1" || exit
  mapfile -t files < <(find . -type f -regextype posix-extended -regex '.*\.(h|cpp|glsl|vert|frag|comp)' -printf '%P\n' | sort)
  awk -f "${root:?}/scripts/lib/layers.awk" layers.txt "${files[@]}"
)

# Breaks the rule in each known way, beside files that keep it, and expects exactly the former to be named.
test_layer_check() (
  tree=$(mktemp -d)
  trap 'rm -rf "$tree"' EXIT
  printf '%s\n' core 'geo net' gpu render runtime >"$tree/layers.txt"
  while read -r file text; do
    mkdir -p "$tree/${file%/*}"
    echo "$text" >"$tree/$file"
  done <<'END'
core/good.h #include <net/if.h>
geo/good.h #include "core/good.h"
gpu/good.h #include <vulkan/vulkan.hpp>
render/good.h #include "gpu/good.h"
render/good_too.h #include "good.h"
runtime/good.cpp #include "geo/good.h"
core/bad_upward.cpp #include "geo/good.h"
core/bad_bracketed.cpp #include <geo/good.h>
core/bad_relative.cpp #include "../geo/good.h"
net/bad_sideways.h #include "geo/good.h"
gpu/bad_shader.frag #include "render/light.glsl"
runtime/bad_vulkan.cpp #include <vulkan/vulkan.h>
runtime/bad_indirect.cpp #include "render/good_too.h"
unlisted/bad.h #pragma once
END
  if complaints=$(check_layers "$tree"); then fail "the layer check passed a tree that breaks the rule"; fi
  diff <(find "$tree" -name 'bad*' -printf 'src/%P\n' | sort) <(cut -d: -f1 <<<"$complaints" | sort) ||
    fail "the layer check missed (<) or wrongly named (>) those files"
)
