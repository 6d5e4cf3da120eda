# shellcheck shell=bash
# Finds or installs the tools that the scripts need. What is already on PATH wins;
# the rest goes into the user's cache folder, so that a fresh clone reuses it.

RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14
YEW_FMT_VERSION=0.6.3
# Earlier versions of wasm-opt cannot read what Rust compiles to.
OLDEST_BINARYEN=121

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/faultline
cd "$ROOT" || exit 1
VERSION=$(awk -F'"' '/^version = / { print $2; exit }' Cargo.toml)

# Each heading shows how long the script has run so far, in minutes and seconds.
say() { printf '\n== %d:%02d %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*" >&2; }
fail() {
  printf 'faultline: %s\n' "$*" >&2
  exit 1
}
have() { command -v "$1" >/dev/null 2>&1; }

check_version() {
  grep -qF "\"version\": \"$VERSION\"" web/api/package.json ||
    fail "set the version in web/api/package.json to $VERSION, as in Cargo.toml"
}

# conda_install FOLDER PACKAGE...: puts conda-forge packages first on PATH.
conda_install() {
  local prefix=$CACHE/$1 manager
  shift
  if [ ! -e "$prefix/.complete" ]; then
    manager=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    say "Installing $*"
    rm -rf "$prefix"
    mkdir -p "$CACHE"
    "$manager" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return 1
    touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}

# cargo_install CRATE VERSION PROGRAM [FLAG...]
cargo_install() {
  local crate=$1 version=$2 program=$3 prefix=$CACHE/$1-$2
  shift 3
  if [ ! -x "$prefix/bin/$program" ]; then
    say "Building $crate $version (once; it takes a few minutes)"
    cargo install --quiet "$crate" --version "$version" --bin "$program" --debug --root "$prefix" "$@" || return 1
  fi
  PATH=$prefix/bin:$PATH
}

# apt_install PACKAGE...: only where it needs no password.
apt_install() {
  local as_root=()
  have apt-get || return 1
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || return 1
    as_root=(sudo -n)
  fi
  say "Installing $*"
  "${as_root[@]}" apt-get update -qq >&2 &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# A download from an unreachable host can hang for good.
within_minutes() {
  local minutes=$1
  shift
  if have timeout; then timeout "${minutes}m" "$@"; else "$@"; fi
}

rust_is_ready() {
  have cargo && have rustc && cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 &&
    [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ]
}

need_rust() {
  rust_is_ready && return
  conda_install "rust-$RUST_VERSION" "rust=$RUST_VERSION" "rust-std-wasm32-unknown-unknown=$RUST_VERSION" && return
  have rustup && within_minutes 3 rustup target add wasm32-unknown-unknown &&
    within_minutes 3 rustup component add clippy rustfmt && return
  fail "install Rust with clippy, rustfmt and the wasm32-unknown-unknown target (see rustup.rs), or install micromamba"
}

need_trunk() {
  have trunk || conda_install "trunk-$TRUNK_VERSION" "trunk=$TRUNK_VERSION" ||
    cargo_install trunk "$TRUNK_VERSION" trunk --locked || fail "install Trunk $TRUNK_VERSION"
}

need_wasm_opt() {
  local found
  found=$(wasm-opt --version 2>/dev/null | awk '{print $3}') || true
  [ "${found:-0}" -ge "$OLDEST_BINARYEN" ] 2>/dev/null || conda_install binaryen "binaryen>=$OLDEST_BINARYEN" ||
    # Without a recent wasm-opt on PATH, Trunk has to be allowed to download its own.
    export TRUNK_OFFLINE=false
}

# The command-line tool must match the library in Cargo.lock exactly.
need_wasm_bindgen() {
  local version
  version=$(awk -F'"' '$0 == "name = \"wasm-bindgen\"" { getline; print $2 }' Cargo.lock)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    cargo_install wasm-bindgen-cli "$version" wasm-bindgen || fail "install wasm-bindgen-cli $version"
}

need_build_tools() {
  export TRUNK_OFFLINE=true
  need_rust
  need_trunk
  need_wasm_opt
  need_wasm_bindgen
  # The fonts come from npm.
  need_node
  cargo fetch --quiet --locked
  # Panic messages name their source files, which must not give away the builder's home folder.
  local crates=${CARGO_HOME:-$HOME/.cargo}/registry/src
  [[ $crates == *" "* ]] || export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="--remap-path-prefix=$crates=crates"
}

# The versions are those of `engines` in package.json.
need_node_alone() {
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major >= 24 || minor >= { 20: 19, 22: 13 }[major] ? 0 : 1)' 2>/dev/null ||
    conda_install node-24 nodejs=24 || fail "install Node.js 24, or the latest 20 or 22"
}

need_node() {
  need_node_alone
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund --loglevel=error
}

need_yew_fmt() {
  cargo_install yew-fmt "$YEW_FMT_VERSION" yew-fmt || fail "install yew-fmt $YEW_FMT_VERSION"
}

need_shellcheck() {
  have shellcheck || conda_install shellcheck shellcheck || apt_install shellcheck || fail "install ShellCheck"
}

need_actionlint() {
  have actionlint || conda_install actionlint actionlint || fail "install actionlint"
}

need_python_checkers() {
  { have ruff && have mypy; } || conda_install python-checkers ruff mypy python=3.14 || fail "install Ruff and mypy"
}

# The headless shell is Chromium without its windows, and runs the tests about a third faster.
find_chromium() {
  have chromium-headless-shell || apt_install chromium-headless-shell fonts-dejavu-core || true
  command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || command -v google-chrome
}

# Sets CHROMIUM, or leaves it empty when Playwright's own download is to be used.
need_browser() {
  CHROMIUM=${CHROMIUM:-$(find_chromium || true)}
  export CHROMIUM
  [ -n "$CHROMIUM" ] || within_minutes 5 npx playwright install chromium ||
    fail "install Chromium, or set CHROMIUM to its path"
}
