name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  all:
    runs-on: ubuntu-latest
    # Debian has packages of all three browsers, where Ubuntu has snaps.
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: apt-get update && apt-get install --yes python3-venv
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cache/unrolled
            /usr/local/cargo/registry
          key: test-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
          restore-keys: test-
      - run: scripts/test --all
