# shellcheck shell=bash
# Sourced after setup.sh. Debian has no Modelica compiler.

# Puts OpenModelica where tests/modelica looks for it, if it can be had.
install_openmodelica() {
  local prefix=${root:?}/build/openmodelica
  if [[ -x $prefix/bin/omc ]] || conda_install "$prefix" omcompiler; then return; fi
  [[ -z ${EARTHRISE_REQUIRE_OPENMODELICA:-} ]] ||
    fail "OpenModelica could not be fetched, and EARTHRISE_REQUIRE_OPENMODELICA is set"
  say "without OpenModelica, the Modelica library's tests are skipped." \
    "It is fetched when micromamba, mamba or conda can reach conda-forge."
}
