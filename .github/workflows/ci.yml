name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests install their servers from Debian's packages.
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --init
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 26]
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  images:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 26
          package-manager-cache: false
      - run: npx -y pnpm stack up --build --wait
      - name: Run a job, and find the store's leader
        run: |
          stack() { docker compose --file infra/compose.yaml "$@"; }
          stack exec -T worker dedup-worker send --id check 0
          for _ in $(seq 30); do stack logs worker | grep "Job done" && break; sleep 1; done
          stack logs worker | grep "Job done"
          stack exec -T cache-1 cache-service store status
      - name: Build the PHP example
        run: |
          docker build --file infra/images/Dockerfile --target dedup-worker --tag flockwork-dedup-worker .
          docker build --file infra/example/php.Dockerfile infra/example
      - if: failure()
        run: npx -y pnpm stack logs
