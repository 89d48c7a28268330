# Functions that install what a script needs, on Debian or Ubuntu. Source it.

frostline=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
dist=$frostline/integrations/c/dist
tools=${CARGO_TARGET_DIR:-$frostline/target}

need_packages() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# `need_command COMMAND PACKAGES...` leaves alone a machine that has the command, whatever its system.
need_command() {
  command -v "$1" >/dev/null || need_packages "${@:2}"
}

# Puts a version of Rust from conda-forge first on the PATH, with the standard library of any targets that follow.
need_rust() {
  local folder=$tools/rust-$1 packages=("rust=$1") each
  for each in "${@:2}"; do packages+=("rust-std-$each=$1"); done
  [ -x "$folder/bin/cargo" ] || micromamba create -qy -p "$folder" -c conda-forge "${packages[@]}"
  export PATH=$folder/bin:$PATH
}

need_cross_rust() {
  need_rust 1.94.0 aarch64-unknown-linux-gnu x86_64-pc-windows-msvc
}

need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
  dotnet --list-sdks 2>/dev/null | grep -q '^8\.' && return
  if [ ! -x "$tools/dotnet/lib/dotnet/dotnet" ]; then
    command -v micromamba >/dev/null || { echo "This needs the .NET 8 SDK, or micromamba to fetch it." >&2 && return 1; }
    micromamba create -qy -p "$tools/dotnet" -c conda-forge dotnet-sdk=8 dotnet-runtime=8
  fi
  export DOTNET_ROOT=$tools/dotnet/lib/dotnet DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  export PATH=$DOTNET_ROOT:$PATH
}

# Builds the C library into `$dist`.
need_library() {
  (cd "$frostline/integrations/c" && cargo run --quiet --locked --package frostline-c-tools)
}
