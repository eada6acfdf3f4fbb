name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component rustfmt,clippy
      - run: bash .ci/run

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  binaries:
    needs: release
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, built: gvas, attached: gvas-linux-x86_64 }
          - { os: windows-latest, built: gvas.exe, attached: gvas-windows-x86_64.exe }
          - { os: macos-latest, built: gvas, attached: gvas-macos-arm64 }
    runs-on: ${{ matrix.os }}
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: bash .ci/linux-command
      - if: runner.os != 'Linux'
        run: cargo build --locked --release --package gvas-cli
      - run: |
          cp "target/release/${{ matrix.built }}" "${{ matrix.attached }}"
          gh release upload "$GITHUB_REF_NAME" "${{ matrix.attached }}"
        env:
          GH_TOKEN: ${{ github.token }}

  wheels:
    needs: release
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      # On Linux this builds in a manylinux container, so that the wheel also loads on older servers.
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out wheels
          manylinux: auto
      - run: gh release upload "$GITHUB_REF_NAME" wheels/*.whl
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add wasm32-unknown-unknown
      - run: npm run build
        working-directory: web
      - run: |
          zip --junk-paths gvas-page.zip web/dist/*
          gh release upload "$GITHUB_REF_NAME" gvas-page.zip
        env:
          GH_TOKEN: ${{ github.token }}
