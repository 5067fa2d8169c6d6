# A .github/workflows/ecsuite.yml for a library that has ecsuite as a submodule at ecsuite/.
# Change ADAPTER and the step that builds it. See docs/pipelines.md.
name: ecsuite

on:
  push:
    branches: [main]
  pull_request:

# Only `publish` and `deploy` may write, and no pull request runs them.
permissions:
  contents: read

env:
  ADAPTER: mylib=./build/mylib.so

jobs:
  # An adapter's output is published, so this job keeps no token where an adapter could read it.
  measure:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { command: check }
          - { command: count }
          # Of a timed run, the gate needs only the memory.
          - command: bench
            beside: recs arrays ${{ github.event_name == 'pull_request' && '--workload memory' || '' }}
    steps:
      - uses: actions/checkout@v6
        with: { submodules: true, persist-credentials: false }
      - name: Build the adapter
        run: cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build
      - uses: ./ecsuite/.github/actions/ecsuite
        with:
          command: ${{ matrix.command }}
          arguments: ${{ env.ADAPTER }} ${{ matrix.beside }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: { name: "results-${{ matrix.command }}", path: out/results }

  gate:
    if: ${{ !cancelled() && github.event_name == 'pull_request' }}
    needs: measure
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with: { submodules: true, persist-credentials: false }
      - uses: actions/download-artifact@v8
        with: { pattern: results-*, merge-multiple: true, path: out/results }
      - uses: ./ecsuite/.github/actions/ecsuite
        with: { command: gate }

  # It runs after a failure too, so that the site shows what failed.
  publish:
    if: ${{ !cancelled() && github.event_name == 'push' }}
    needs: measure
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with: { submodules: true, persist-credentials: false }
      - uses: actions/download-artifact@v8
        with: { pattern: results-*, merge-multiple: true, path: out/results }
      - uses: ./ecsuite/.github/actions/ecsuite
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
