name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        node: ["20.19", "24"]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - name: Let Codex's sandbox create user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the spell checkers that the tests try our files with
        run: pipx install typos==1.47.0 codespell==2.4.1
      - run: bash .ci/run

  macos-and-windows:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        node: ["20.19", "24"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run test:unit
      - name: Test the packed package, the bytes that it writes, and what earlier releases stored
        run: npx vitest run test/package.test.ts test/snapshots.test.ts test/stored/formats.test.ts
      # Many of these start Codex, its sandbox or a shell, which nobody has seen at work on these systems.
      # Once a system passes them, it should be held to them.
      - name: Try the other tests, without failing the job
        continue-on-error: true
        timeout-minutes: 40
        run: npx vitest run --project program

  newest-codex:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - name: Let Codex's sandbox create user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # `codex-oldest` stays at the oldest supported release, so the tests still cover both ends.
      - run: npm ci && npm install --save-dev --save-exact @openai/codex@latest
      - run: npm run refresh
      - run: npm test
      - name: Fail if Codex's keys or models have changed
        if: ${{ !cancelled() }}
        run: git diff --exit-code -I '"(date|codexVersion)":' src/codex/data
