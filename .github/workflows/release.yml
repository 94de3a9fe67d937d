# On a tag such as v1.2.3, drafts a release with a wheel and a bare binary for each platform.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      # Then Windows needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Build the wheel
        run: |
          if [ "$RUNNER_OS" = Linux ]; then
            python -m pip install 'maturin[zig]'
            maturin build --release --target "$TARGET" --out dist --zig --compatibility manylinux2014
          else
            python -m pip install maturin
            maturin build --release --target "$TARGET" --out dist
          fi

      - name: Try it, and compare its version with the tag
        run: |
          python -m pip install dist/*.whl
          test "$(python -m plot_tiles --version)" = "plot-tiles ${GITHUB_REF_NAME#v}"
          python -c 'import plot_tiles as p; assert p.check(p.solve(3, (1, 2))).verdict == "exact"'
          python -m plot_tiles -n 3 --hole 1,2 -o tiling.png
          python -m plot_tiles debug examples/student.py --max-n 2

      - name: Watch a buggy program
        run: |
          status=0
          plot-tiles debug examples/buggy.py --json -o replay.html > debug.json || status=$?
          test "$status" = 1
          test -s replay.html
          python -c 'import json; assert json.load(open("debug.json", "rb"))["first_wrong"]["cell"] == [2, 1]'

      - name: Pack its binary with the licences
        run: |
          name=plot-tiles-$TARGET
          python -m zipfile -e dist/*.whl wheel
          mkdir "$name"
          cp wheel/*.data/scripts/* LICENSE FONT-LICENSE "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile -c "dist/$name.zip" "$name"
          else
            chmod +x "$name/plot-tiles"
            tar -czf "dist/$name.tar.gz" "$name"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "$GITHUB_REF_NAME"
