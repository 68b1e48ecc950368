# Gates a port on every push. Copy this to .github/workflows/rigproof.yml, and change the lines marked "yours".
# It takes rigproof to be a git submodule at tools/rigproof. `uses: OWNER/rigproof@COMMIT` needs none.
name: rigproof

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - run: make my-adapter # yours
      - uses: ./tools/rigproof
        with:
          port: ./build/my-adapter # yours
          assets: assets # yours
          fixtures: dragonbones # yours
          args: --tolerance float32 --expect known-failures.txt # yours
