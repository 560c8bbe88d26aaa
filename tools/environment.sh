# shellcheck shell=bash disable=SC2154
# The part of ./run that makes the environment of environment.yml. It needs $root.

fail() {
  echo "run: $*" >&2
  exit 1
}

environment=${AKIN_ENV:-$root/build/env}
if [[ $environment != /* ]]; then environment=$PWD/$environment; fi
# conda's compilers and pkg-config files split their own path at spaces.
if [[ -z ${AKIN_ENV-} && $environment == *[[:space:]]* ]]; then
  environment=${XDG_CACHE_HOME:-$HOME/.cache}/akin/env-$(cksum <<<"$root" | cut -d' ' -f1)
fi
environment=${environment%/}
if [[ $environment == *[[:space:]]* ]]; then
  fail "$environment: an environment's path cannot hold a space; name another in AKIN_ENV"
fi

# Lies beside an environment that ./run made. It is empty until that is complete.
receipt=$environment.receipt

# An environment keeps the LibTorch that it has until AKIN_CUDA says otherwise.
torch_build=cpu_mkl
if [[ ${AKIN_CUDA-} == 1 ]] || { [[ -z ${AKIN_CUDA-} ]] && grep -qs '=cuda' "$receipt"; }; then
  torch_build=cuda129_mkl
fi
if [[ ${AKIN_CUDA-} == 1 && -z ${CONDA_OVERRIDE_CUDA-} ]] && ! nvidia-smi -L &>/dev/null; then
  fail "AKIN_CUDA=1: found no NVIDIA driver; install one, or set CONDA_OVERRIDE_CUDA=12.9 to build for another machine"
fi

packages() {
  sed -n "s/=cpu_mkl/=$torch_build/;"'/^dependencies:/,$ s/^ *- *\([^ #]*\).*/\1/p' "$root/environment.yml"
}

# With the path, since an environment does not work once it is moved.
wanted() { echo "$environment" && packages; }

environment_ready() {
  [[ -x $environment/bin/cmake ]] || return 1
  if [[ -e $receipt ]]; then [[ $(<"$receipt") == "$(wanted)" ]]; else [[ -n ${AKIN_ENV-} ]]; fi
}

activate() {
  export CONDA_PREFIX=$environment PATH=$environment/bin:$PATH
  export CC=$environment/bin/gcc CXX=$environment/bin/g++
  export PKG_CONFIG_PATH=$environment/lib/pkgconfig
  # Another environment's flags would mix its libraries with these.
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CMAKE_PREFIX_PATH LD_LIBRARY_PATH PYTHONPATH
}

# py-rattler, from the makers of pixi, installs conda packages where there is no conda.
install_with_rattler() {
  local folder=$root/build/rattler package='py-rattler==0.30.*' python=python3
  local remedy="install micromamba, or Python 3.10 or later with pip, and run this again"
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null ||
    fail "found neither conda nor a recent Python; $remedy"
  rm -rf "$folder"
  if ! python3 -m pip --version &>/dev/null; then
    python3 -m venv "$folder/venv" &>/dev/null ||
      fail "found no conda, and Python has neither pip nor venv; $remedy"
    python=$folder/venv/bin/python
  fi
  PIP_REQUIRE_VIRTUALENV=0 PIP_USER=0 PIP_ROOT_USER_ACTION=ignore \
    "$python" -m pip install --quiet --only-binary :all: --target "$folder/site" "$package" &&
    PYTHONPATH=$folder/site "$python" "$root/tools/install_packages.py" "$environment" "$@" &&
    rm -rf "$folder"
}

install_packages() {
  local tool
  for tool in micromamba mamba conda "${MAMBA_EXE-}" "${CONDA_EXE-}"; do
    if command -v "$tool" >/dev/null; then
      "$tool" create --yes --prefix "$environment" --override-channels --channel conda-forge "$@"
      return
    fi
  done
  install_with_rattler "$@"
}

make_environment() {
  local package list=()
  if [[ -n ${AKIN_ENV-} && ! -e $receipt && -n $(ls -A "$environment" 2>/dev/null) ]]; then
    fail "$environment: holds something other than Akin's environment; name a new folder in AKIN_ENV"
  fi
  echo "Installing Akin's dependencies in $environment. They take about 5 GB."
  mkdir -p "$(dirname "$environment")"
  : >"$receipt"
  rm -rf "$environment"
  while read -r package; do list+=("$package"); done < <(packages)
  install_packages "${list[@]}" ||
    fail "the dependencies could not be installed; check the network and the disk, and run this again"
  wanted >"$receipt"
}
