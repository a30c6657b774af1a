# Checks the includes of C++ and GLSL files against the layer rule, and fails with a line for each breach.
# From src/: awk -f layers.awk layers.txt LAYER/FILE...

function complain(place, message) {
  print "src/" place ": " message
  failed = 1
}

function layer_of(path) { return substr(path, 1, index(path, "/") - 1) }

BEGIN {
  for (i = 2; i < ARGC; ++i) is_source[ARGV[i]] = 1
  may_use_vulkan["gpu"] = may_use_vulkan["render"] = may_use_vulkan["display"] = 1
}

FILENAME == ARGV[1] {
  if (/^[a-z]/) for (i = 1; i <= NF; ++i) rank[$i] = FNR
  next
}

FNR == 1 {
  layer = layer_of(FILENAME)
  if (!(layer in rank)) complain(FILENAME, "is in no layer of layers.txt")
}

/^[ \t]*#[ \t]*define[ \t]+GLFW_INCLUDE_VULKAN/ { vulkan_at[FILENAME] = FNR }

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
  split($0, parts, /["<>]/)
  included = parts[2]
  beside = FILENAME
  sub(/[^\/]*$/, "", beside)
  if ((beside included) in is_source) included = beside included
  # <net/if.h> is the system's, although we have a layer of that name.
  used = (/include[ \t]*"/ || (included in is_source)) ? layer_of(included) : ""

  if (included ~ /(^|\/)\.\.?\//) complain(FILENAME ":" FNR, "name the included file by its path from src/")
  if (included ~ /^vulkan\//) vulkan_at[FILENAME] = FNR
  if ((used in rank) && (layer in rank) && used != layer && rank[used] >= rank[layer])
    complain(FILENAME ":" FNR, layer " may not use " used ", which is not on an earlier line of layers.txt")
  ++edges
  includer[edges] = FILENAME
  header[edges] = included
  line[edges] = FNR
}

END {
  do {
    spread = 0
    for (i = 1; i <= edges; ++i) {
      if ((header[i] in vulkan_at) && !(includer[i] in vulkan_at)) spread = vulkan_at[includer[i]] = line[i]
    }
  } while (spread)
  for (file in vulkan_at) {
    if (!(layer_of(file) in may_use_vulkan))
      complain(file ":" vulkan_at[file], "this brings in Vulkan, which only gpu, render and display may include")
  }
  exit failed
}
