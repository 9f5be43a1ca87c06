# Builds an archive for each system. For a tag, they go into a draft release.
name: Archives

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The older the Linux, the more systems its program starts on.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      # The content is embedded, and must be the same bytes on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - run: cargo xtask dist
      - name: Try the archive's program
        run: |
          mkdir unpacked && cd unpacked
          if [ "$RUNNER_OS" = Windows ]; then 7z x ../dist/*.zip; else tar -xf ../dist/*.tar.gz; fi
          cd skidpad-*
          if [ "$GITHUB_REF_TYPE" = tag ]; then test "$(./skidpad --version)" = "skidpad ${GITHUB_REF_NAME#v}"; fi
          ./skidpad validate
          ./skidpad run lake --driver reckless --out lake.mcap
          ./skidpad replay lake.mcap --verify
          ./skidpad site site
          test -s site/index.html
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: dist/skidpad-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - name: Draft the release
        run: |
          sha256sum skidpad-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Skidpad ${GITHUB_REF_NAME#v}" --generate-notes skidpad-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
