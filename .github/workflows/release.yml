# Makes the packages of every platform. For a tag vVERSION, it puts them into a draft release.
name: release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs the glibc that built it, so Linux builds in the oldest release that we support.
          - { runner: ubuntu-latest, container: 'node:20-bookworm' }
          - { runner: windows-latest }
          - { runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      # The action takes a release only if its sources have the checksum of those in the repository.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: scripts/package
      - name: Install the packages elsewhere, and check the fixtures with them
        run: |
          dist=$PWD/dist
          cd "$(mktemp -d)"
          npm install --offline --prefix . "$dist"/*.tgz
          npx --no rigproof check --fixtures all
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.runner }}
          path: |
            dist/*.tar.gz
            dist/rigproof-[a-z]*.tgz

  web:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      # For Emscripten, which comes from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/package-web
      - uses: actions/upload-artifact@v4
        with:
          name: dist-web
          path: dist

  release:
    needs: [package, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Make the npm package that names every platform's
        run: node scripts/npm/pack.js dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
      - if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
