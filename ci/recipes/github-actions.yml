# Gates a port on every push. Copy this to .github/workflows/rigproof.yml, and change the lines marked "yours".
# It takes rigproof to be a git submodule at tools/rigproof.
name: rigproof

on: [push, pull_request]

permissions:
  contents: read

env:
  ASSETS: assets tools/rigproof/fixtures/dragonbones # yours
  PORT: ./build/my-adapter # yours
  KNOWN: known-failures.txt # yours

jobs:
  check:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - run: make my-adapter # yours
      - name: Check one shard
        shell: bash
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        # The merge gives the verdict. A shard that writes no report fails it too.
        run: |
          read -ra assets <<<"$ASSETS"
          tools/rigproof/scripts/check "${assets[@]}" --port "$PORT" --tolerance float32 \
            --shard "$SHARD/$SHARDS" --out "shards/$SHARD" || test -f "shards/$SHARD/report.json"
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shards

  merge:
    needs: check
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - run: tools/rigproof/scripts/setup
      - run: tools/rigproof/build/rigproof merge shards/* --expect "$KNOWN" --out report
      - if: ${{ !cancelled() }}
        run: cat report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: rigproof-report
          path: report
