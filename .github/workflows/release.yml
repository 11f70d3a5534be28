# Pushing a tag such as v0.1.0 publishes a release with one ready-to-run program for each system.
# If the repository's variable PAGES is `true`, the browser edition also goes to GitHub Pages. For that, set Pages'
# source to GitHub Actions, and let the environment github-pages deploy from the tags v*.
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
  test:
    uses: ./.github/workflows/test.yml

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Install Rust
        run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: web
          path: web/dist

  build:
    needs: web
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { name: macos-apple-silicon, runner: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-intel, runner: macos-latest, target: x86_64-apple-darwin }
          - { name: windows-x86_64, runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PACKAGE: domesday-${{ github.ref_name }}-${{ matrix.name }}
      # Windows users then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - name: Install Rust
        run: rustup update stable --no-self-update && rustup target add "$TARGET"
      - name: Install musl's C compiler, for the allocator
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - uses: actions/download-artifact@v8
        with:
          name: web
          path: web/dist
      - name: Build
        run: cargo build --locked --release --features planner --target "$TARGET"
      - name: Pack
        run: |
          mkdir "$PACKAGE" dist
          cp -R README.md LICENSE NOTICE.md OGL.md campaigns "$PACKAGE"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/domesday.exe" "$PACKAGE"
            7z a "dist/$PACKAGE.zip" "$PACKAGE"
          else
            cp "target/$TARGET/release/domesday" "$PACKAGE"
            tar -czf "dist/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist/*

  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: npm ci --ignore-scripts && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v7
        with:
          name: vscode
          path: editors/vscode/domesday.vsix

  publish:
    needs: [test, web, build, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum domesday* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes domesday* SHA256SUMS

  pages:
    if: vars.PAGES == 'true'
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: web
      - run: mkdir site && mv domesday.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
