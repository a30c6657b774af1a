# shellcheck shell=bash
# Sourced by the scripts: installs packages and builds. It prints only to standard error, and never changes
# the working directory. EARTHRISE_BUILD_DIR moves the build from build/PRESET, and EARTHRISE_UNITY=OFF compiles
# each source file by itself.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
wanted_sections=()

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

has_command() { command -v "$1" >/dev/null; }

# use_preset NAME: chooses the CMake preset, and with it $build_dir.
use_preset() {
  preset=$1
  build_dir=$(realpath -m "${EARTHRISE_BUILD_DIR:-$root/build/$preset}")
}
use_preset release

# packages_in SECTION...: their packages in packages.txt, one a line.
packages_in() {
  awk -v wanted=" $* " '
    /^\[/ { inside = index(wanted, " " substr($1, 2, length($1) - 2) " ") }
    /^[a-z0-9]/ && inside && !seen[$1]++ { print $1 }' "$root/scripts/packages.txt"
}

# missing_packages SECTION...
missing_packages() {
  packages_in "$@" | grep -vxFf <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p') || true
}

run_apt() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@" </dev/null >&2
}

# install_packages [SECTION...]: what the program needs to build and run, and those further sections.
install_packages() {
  wanted_sections=(build driver data "$@")
  if ! has_command apt-get || ! has_command dpkg-query; then
    say "this system has no apt, so nothing is installed. If a step fails, install your system's" \
      "equivalents of these Debian packages: $(packages_in "${wanted_sections[@]}" | xargs)"
    return
  fi

  local missing
  mapfile -t missing < <(missing_packages "${wanted_sections[@]}")
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || has_command sudo ||
    fail "packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"

  say "installing ${missing[*]}"
  local install=(install -y --no-install-recommends "${missing[@]}")
  # The package lists may be absent, which a dry run shows, or out of date, which only the download shows.
  if apt-get --simulate "${install[@]}" &>/dev/null && run_apt "${install[@]}"; then return; fi
  run_apt update || say "some package lists could not be fetched; trying with the others"
  run_apt "${install[@]}" || fail "apt could not install ${missing[*]}. The names are those of Debian 12."
}

# conda_install PREFIX ARGUMENT...: makes PREFIX anew from conda-forge. Fails if there is no conda client, or it
# cannot get the packages.
conda_install() {
  local client prefix=$1
  shift
  for client in micromamba mamba conda; do
    has_command "$client" || continue
    say "installing conda-forge's ${*: -1} in $prefix"
    rm -rf "$prefix"
    "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" </dev/null >&2
    return
  done
  return 1
}

# Puts CSPICE where src/sky/CMakeLists.txt looks for it, if it can be had.
install_cspice() {
  local prefix=$root/build/cspice package
  [[ ! -f $prefix/lib/libcspice.so ]] || return 0
  # It needs only the C library. Its declared dependencies would put conda's libgcc ahead of the system's.
  if ! conda_install "$prefix" --no-deps cspice; then
    [[ -z ${EARTHRISE_REQUIRE_CSPICE:-} ]] || fail "CSPICE could not be fetched, and EARTHRISE_REQUIRE_CSPICE is set"
    say "building without CSPICE, so scenes cannot name <spice> kernels." \
      "It is fetched when micromamba, mamba or conda can reach conda-forge."
    return
  fi
  # Its terms stay behind in the client's cache, and must travel with the library.
  package=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$prefix"/conda-meta/cspice-*.json)
  cp "$package/info/licenses/LICENSE.txt" "$prefix/" || say "CSPICE's terms were not found, so a .deb will lack them"
}

# Prints ON if a section's packages are here. So all scripts configure one folder alike, whichever ran last.
section_switch() {
  if [[ " ${wanted_sections[*]} " == *" $1 "* ]] || { has_command dpkg-query && [[ -z $(missing_packages "$1") ]]; }; then
    echo ON
  else
    echo OFF
  fi
}

configure() {
  install_cspice
  local launcher='' unity=${EARTHRISE_UNITY:-ON}
  if has_command ccache; then launcher=ccache; fi
  [[ $preset != lint ]] || unity=ON
  cmake -S "$root" -B "$build_dir" --preset "$preset" --log-level=WARNING -DCMAKE_UNITY_BUILD="$unity" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" -DBUILD_TESTING="$(section_switch test)" \
    -DEARTHRISE_BENCH="$(section_switch bench)" >/dev/null
}

# build_targets TARGET...: into $build_dir, with programs in its bin/.
build_targets() {
  configure
  cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" >&2
}
