name: CI

on:
  push:
    branches: [main]
  pull_request:

# Only `publish` and `deploy` may write, and no pull request runs them.
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run

  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: mamba-org/setup-micromamba@v3
      - uses: ./.github/actions/ecsuite
        with:
          command: check
          arguments: --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          all-peers: true
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: { name: "results-check-${{ matrix.shard }}", path: out/results }

  # One job, since times from different machines cannot be ranked.
  bench:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: mamba-org/setup-micromamba@v3
      - run: scripts/setup --all
      - run: scripts/ci count recs
      # The gate goes by counts and memory, so a pull request need not wait for every time.
      - run: scripts/ci bench --allocator glibc,jemalloc ${{ github.event_name == 'pull_request' && '--workload memory' || '' }}
      - run: scripts/ci growth
      - run: scripts/ci fuzz recs --seconds 60 --out out/found
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: { name: results-bench, path: out/results }

  gate:
    if: ${{ !cancelled() && github.event_name == 'pull_request' }}
    needs: [check, bench]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/download-artifact@v8
        with: { pattern: results-*, merge-multiple: true, path: out/results }
      - uses: ./.github/actions/ecsuite
        with: { command: gate }

  # It runs after a failure too: the site shows what failed, and which shard is missing.
  publish:
    if: ${{ !cancelled() && github.event_name == 'push' }}
    needs: [check, bench]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/download-artifact@v8
        with: { pattern: results-*, merge-multiple: true, path: out/results }
      - uses: ./.github/actions/ecsuite
        with: { command: publish }
      - uses: actions/upload-pages-artifact@v5
        with: { path: out/site }

  # A concurrency group drops the jobs that wait in it, so `publish` must stay outside this one.
  deploy:
    if: ${{ !cancelled() && github.event_name == 'push' && needs.publish.result == 'success' }}
    needs: publish
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: pages
    permissions:
      actions: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
