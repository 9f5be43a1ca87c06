name: Set up
description: Installs Rust and Node.js, and restores their caches

runs:
  using: composite
  steps:
    # A fixed release, so that a new lint in Clippy cannot fail an unchanged commit.
    - run: |
        rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
        rustup default 1.95.0
      shell: bash
    - uses: Swatinem/rust-cache@v2
    - uses: actions/setup-node@v4
      with:
        node-version: 22
        cache: npm
        cache-dependency-path: web/package-lock.json
