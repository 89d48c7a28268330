# What `run` and `full` share: the machine's set-up, and a timer for their stages.

set -uo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
# shellcheck source=scripts/needs.sh
source scripts/needs.sh

export CARGO_INCREMENTAL=0
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$(mktemp -d)}
target=${CARGO_TARGET_DIR:-$PWD/target}
feature_sets=("" serde rayon import internal-tools wgpu-29 wgpu-30 wgpu-31)
times=$(mktemp)
trap 'rm -f "$times"' EXIT

# lavapipe, llvmpipe through GL, the validation layer, whose complaints fail the GPU tests, and Chromium.
install() {
  need_packages libvulkan1 mesa-vulkan-drivers libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri vulkan-validationlayers chromium
}

# Runs `cargo test` on a package in `integrations`. They all build in one folder, and so share what they can.
# Clippy runs in place of the compiler, because `cargo clippy` would go through all the dependencies a second time.
test_integration() {
  CARGO_TARGET_DIR=$target/integrations RUSTC_WORKSPACE_WRAPPER=clippy-driver RUSTFLAGS="-D warnings" \
    cargo test --locked --manifest-path "integrations/$1/Cargo.toml" "${@:2}"
}

# Runs each named function up to its first failure, and notes how long it took.
stages() {
  local name start result
  for name in "$@"; do
    start=$SECONDS
    (set -ex; "$name")
    # A subshell that is tested directly ignores `set -e`.
    result=$?
    printf '%-16s %5d s  %s\n' "$name" $((SECONDS - start)) "$([ $result = 0 ] && echo ok || echo FAILED)" >>"$times"
  done
}

report() {
  cat "$times"
  printf '%-16s %5d s\n' total "$SECONDS"
  ! grep -q FAILED "$times"
}
