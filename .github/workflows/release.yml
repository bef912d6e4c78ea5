name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin, rustflags: "" }
          - { os: macos-latest, target: x86_64-apple-darwin, rustflags: "" }
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, rustflags: "" }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      - name: Build
        run: cargo build --locked --release --package groundplan --target "$TARGET"
      - name: Check that this platform bakes the committed pack
        run: '"target/$TARGET/release/groundplan" verify'
      - name: Archive
        run: |
          name="groundplan-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" dist
          cp -r README.md CHANGELOG.md LICENSE-* docs schemas "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/groundplan.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/groundplan" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes groundplan-*
