# shellcheck shell=bash
# Sourced after setup.sh: Monado's simulated headset. Debian 12 has no OpenXR runtime, so Debian 13's is unpacked
# under build/, with the C library that it needs. Nothing is installed on the system.

monado=${root:?}/build/monado

install_monado() {
  [[ ! -f $monado/ready ]] || return 0
  local mirror package
  # shellcheck disable=SC2016 # apt expands it.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | head -n 1)
  [[ -n $mirror ]] || fail "apt names no mirror of Debian 12, so Monado cannot be fetched"
  say "unpacking Debian 13's Monado in $monado"
  rm -rf "$monado"
  mkdir -p "$monado"/apt/{lists/partial,cache/archives/partial,parts}
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$monado/apt/sources.list"
  touch "$monado/apt/status"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$monado/apt/sources.list" -o "Dir::Etc::SourceParts=$monado/apt/parts"
    -o "Dir::State::Lists=$monado/apt/lists" -o "Dir::State::status=$monado/apt/status" -o "Dir::Cache=$monado/apt/cache"
    -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2
  "${apt[@]}" install -y --download-only --no-install-recommends monado-service libopenxr1-monado >&2
  for package in "$monado"/apt/cache/archives/*.deb; do dpkg-deb -x "$package" "$monado"; done
  rm -rf "$monado/apt"
  touch "$monado/ready"
}
