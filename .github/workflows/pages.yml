# Publishes the page. Set the repository's Pages source to "GitHub Actions" first.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: rustup update stable
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cache/unrolled
            ~/.cargo/registry
          key: build-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
          restore-keys: build-
      - name: Build the engines from source
        run: npm run engines
      - run: npm run site -- --require-photos --with google-t5/t5-small
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
