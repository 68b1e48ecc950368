# Publishes a port's scoreboard, with its trend and badge, on GitHub Pages. Copy this to
# .github/workflows/board.yml, change the lines marked "yours", and choose "GitHub Actions" as the source of Pages.
# It takes rigproof to be a git submodule at tools/rigproof.
name: board

on:
  push:
    branches: [main] # yours

permissions:
  contents: read

concurrency: board

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - run: make my-adapter # yours
      # The earlier runs. GitHub drops a cache that is unused for a week, and the trend then starts again.
      - uses: actions/cache@v4
        with:
          path: history
          key: board-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: board-
      - id: check
        uses: ./tools/rigproof
        continue-on-error: true # A port that fails has a board too.
        with:
          port: ./build/my-adapter # yours
          fixtures: dragonbones # yours
          args: --name my-port --tolerance float32 # yours: the badge is badges/NAME.svg
          out: site/report
          artifact: ''
      - name: Build the board from the last 20 runs
        env:
          REPORT: ${{ steps.check.outputs.report }}
        run: |
          mkdir -p history
          cp "$REPORT/report.json" "history/$(date -u +%Y-%m-%dT%H%M)-${GITHUB_SHA:0:7}.json"
          printf '%s\n' history/*.json | head -n -20 | xargs -r rm
          rigproof board history/*.json --out site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
