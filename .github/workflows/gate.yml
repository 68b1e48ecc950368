name: gate

on: [push, pull_request]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    timeout-minutes: 35
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: reports/out

  # The action as a porter uses it, on the example port.
  action:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          port: python3 examples/python/adapter.py
          fixtures: dragonbones/bezier dragonbones/rotate dragonbones/fade
          args: --fields bones
