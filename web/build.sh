#!/usr/bin/env bash
# Builds the web page. It needs git, Node.js with npm, xz, and micromamba or rustup.
#
#   web/build.sh [FILE]   writes output/plot-tiles.html, or FILE
#   web/build.sh --check  fails if output/plot-tiles.html was built from other sources
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
page=${1:-$root/output/plot-tiles.html}
[[ $page = /* ]] || page=$PWD/$page
cd "$root/web"

# The module's bytes differ between compilers and folders, so it is the sources that are compared.
fingerprint() {
    git ls-files --cached --others --exclude-standard . ../src ':!../src/cli' ../Cargo.toml ../*LICENSE |
        LC_ALL=C sort -u | xargs shasum -a 256 | shasum -a 256 | cut -d ' ' -f 1
}

if [ "${1:-}" = --check ]; then
    grep -qF "$(fingerprint)" ../output/plot-tiles.html && exit
    echo "output/plot-tiles.html is behind its sources: run web/build.sh" >&2
    exit 1
fi

export CARGO_TARGET_DIR=$root/target/web
wasm=wasm32-unknown-unknown
PATH=$CARGO_TARGET_DIR/toolchain/bin:$PATH
if [ ! -d "$(rustc --print target-libdir --target $wasm)" ]; then
    if command -v micromamba >/dev/null; then
        micromamba create --yes --quiet --prefix "$CARGO_TARGET_DIR/toolchain" \
            --override-channels --channel conda-forge rust=1.96.0 "rust-std-$wasm=1.96.0"
        hash -r
    else
        rustup target add $wasm
    fi
fi
[ node_modules -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund

# Panic messages hold the paths of source files, which would tell of the builder's folders.
hidden="'--remap-path-prefix=$root=', '--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo'"
cargo build --release --target $wasm --config "target.$wasm.rustflags = [$hidden]"
cargo run --quiet --package bindgen -- "$CARGO_TARGET_DIR/$wasm/release/plot_tiles_web.wasm" build
node pack.js "$(fingerprint)" "$page"
