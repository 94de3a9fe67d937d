#!/usr/bin/env bash
# Builds the web page. It needs Node.js with npm, xz, and micromamba or rustup.
#
#   web/build.sh [FILE]   writes output/plot-tiles.html, or FILE
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
page=${1:-$root/output/plot-tiles.html}
[[ $page = /* ]] || page=$PWD/$page
cd "$root/web"

export CARGO_TARGET_DIR=$root/target/web
wasm=wasm32-unknown-unknown
toolchain=${CI_TOOLS:-$root/target/ci-tools}/wasm
PATH=$toolchain/bin:$PATH
if [ ! -d "$(rustc --print target-libdir --target $wasm)" ]; then
    if command -v micromamba >/dev/null; then
        micromamba create --yes --quiet --prefix "$toolchain" \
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
node pack.js "$page"
