# Publishes the site. In the repository's settings, set the source of Pages to "GitHub Actions".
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
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Keep the tools that the scripts install
        uses: actions/cache@v5
        with:
          path: ~/.cache/faultline
          key: tools-${{ runner.os }}-${{ hashFiles('scripts/lib/tools.sh', 'Cargo.lock') }}
      - run: scripts/package
      - uses: actions/upload-pages-artifact@v5
        with:
          path: release/faultline

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
