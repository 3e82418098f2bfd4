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
          - { runner: ubuntu-latest, name: oracle-linux-x86_64, built: oracle }
          - { runner: macos-latest, name: oracle-macos-aarch64, built: oracle }
          - { runner: windows-latest, name: oracle-windows-x86_64.exe, built: oracle.exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      ORACLE_BINARY: ${{ github.workspace }}/dist/${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno install --frozen
      - run: deno task compile
      - run: mv "dist/${{ matrix.built }}" "$ORACLE_BINARY"
      - name: The demo, with the binary
        run: deno task demo "$ORACLE_BINARY"
      - name: The sandbox's denials, with the binary
        run: deno test -A --no-check tests/app/udf/udf_test.ts
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/${{ matrix.name }}
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum oracle-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" oracle-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
