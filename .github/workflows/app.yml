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
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - name: Install micromamba, which fetches a Windows Python for Wine
        uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
          generate-run-shell: false
      - run: bash .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: Fitscope-linux
          path: dist/Fitscope-*-linux-*
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        system: [windows, macos]
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install --editable ".[app]"
      - run: python -m bundle.check wheel
      - run: python -m bundle.build
      - run: python -m bundle.check app
      - name: Install NSIS
        if: matrix.system == 'windows'
        shell: pwsh
        run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
      - run: python -m bundle.windows.installer
        if: matrix.system == 'windows'
      - run: python -m bundle.check installer
        if: matrix.system == 'windows'
      - uses: actions/upload-artifact@v7
        with:
          name: Fitscope-${{ matrix.system }}
          path: dist/Fitscope-*
          if-no-files-found: error
