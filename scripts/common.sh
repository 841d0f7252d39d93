# shellcheck shell=bash
# What the scripts in this folder share. They run from the repository's root.

# shellcheck disable=SC2034 # Read by the scripts that source this file.
release_targets=(linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64)

dev_cache=${XDG_CACHE_HOME:-$HOME/.cache}/orchestrate-dev

# create_environment PREFIX ARGUMENT... installs from conda-forge, unless that was done before.
create_environment() {
  [[ ! -e $1/.complete ]] || return 0
  command -v micromamba >/dev/null || {
    echo "${1##*/} was not found. Install it, or install micromamba: see docs/install.md" >&2
    exit 1
  }
  echo "Installing ${1##*/} from conda-forge..." >&2
  rm -rf "$1"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >/dev/null
  touch "$1/.complete"
}

# provide COMMAND PACKAGE... appends a conda-forge environment to PATH, unless
# COMMAND is there already.
provide() {
  command -v "$1" >/dev/null && return
  local prefix=$dev_cache/${2/=/-}
  create_environment "$prefix" "${@:2}"
  PATH=$PATH:$prefix/bin
}

provide_npm() { provide npm nodejs=22.22.3; }
provide_maven() { provide mvn maven=3.9; }
provide_gradle() { provide gradle gradle=9.3.1 --no-deps; } # The tests give it a JDK.
provide_python() { provide python3 python=3.12; }

# The tests of the pytest adapter run in this environment. conda-forge's pytest-codspeed is years old.
provide_pytest() {
  export TEST_PYTEST_HOME=$dev_cache/pytest-benchmark-5
  create_environment "$TEST_PYTEST_HOME" python=3.12 pip
  "$TEST_PYTEST_HOME/bin/python" -m pip install --quiet --root-user-action ignore pytest-benchmark==5.3.1 pytest-codspeed==5.1.0 pytest-cov==7.1.0
}

provide_google_benchmark() {
  google_benchmark=$dev_cache/benchmark-1.9.5
  create_environment "$google_benchmark" benchmark=1.9.5
  export CMAKE_PREFIX_PATH=$google_benchmark
}
