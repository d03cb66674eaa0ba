# Runs the tests on each system. Those that need the corpus of real files skip, as it is not in the repository.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  library:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py pytest --ignore tests/web

  page:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python run.py web --out site
      - run: python run.py pytest tests/web/test_bridge.py tests/web/test_build.py
        if: runner.os != 'Linux'
      # The Linux runner comes with Chrome, Firefox and geckodriver.
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb
        if: runner.os == 'Linux'
      - run: python run.py pytest tests/web
        if: runner.os == 'Linux'
        env:
          ANTIYOY_CODEC_PAGE: site
          ANTIYOY_CODEC_CHROMIUM: google-chrome
