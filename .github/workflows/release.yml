# A tag such as v0.2.0 drafts a release: the site as a zip, the npm package, the wheel with its lab, and the binaries.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: rustup update stable
      - name: Build the engines from source
        run: npm run engines
      - run: npm run site -- --require-photos
      - run: npm pack ./pkg
      - run: pipx run build --wheel --outdir . python
      - run: cp python/lab.ipynb unrolled-lab.ipynb
      - run: zip --recurse-paths ../unrolled-site.zip .
        working-directory: dist
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: unrolled-*

  binary:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo build --release --locked
      - run: test "$(target/release/unrolled translate "ich liebe dich")" = "I love you."
      - name: Pack it with its terms
        run: |
          cp models/README.md MODELS.md
          node --input-type=module --eval 'import { crateNotices } from "./scripts/notices.mjs"; console.log(crateNotices())' >NOTICES.txt
          tar czf "unrolled-${{ matrix.name }}.tar.gz" LICENSE-* MODELS.md NOTICES.txt -C target/release "unrolled${{ matrix.suffix }}"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: unrolled-*

  release:
    needs: [site, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" unrolled-* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
