name: App

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The app needs its builder's glibc or newer, so the builder is fixed.
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: Fitscope-linux
          path: dist/Fitscope-*
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        system: [windows, macos]
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --editable ".[app]"
      - run: python -m bundle.check wheel
      - run: python -m bundle.build
      - run: python -m bundle.check app
      - uses: actions/upload-artifact@v4
        with:
          name: Fitscope-${{ matrix.system }}
          path: dist/Fitscope-*
          if-no-files-found: error
