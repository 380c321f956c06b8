name: build
on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory '*' && .ci/run

  actionlint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: docker://rhysd/actionlint:1.7.7

  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
      - run: make test test-static package-linux
      - run: PATH=$PWD/build-static:$PATH bash tests/ports/samples.sh build/samples
      - uses: actions/upload-artifact@v6
        with:
          name: samples-${{ matrix.runner }}
          path: build/samples
      - uses: actions/upload-artifact@v6
        with:
          name: package-${{ matrix.runner }}
          path: build/walkbake-*-static.tar.gz

  mingw:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
      - run: make test-windows package-windows
      - uses: actions/upload-artifact@v6
        with:
          name: package-windows
          path: build/walkbake-*.zip

  # Runs the program that is released, and builds one with MSVC to compare.
  windows:
    needs: mingw
    runs-on: windows-2022
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: package-windows
      - run: |
          unzip -q walkbake-*.zip
          PATH=$(echo "$PWD"/walkbake-*/bin):$PATH bash tests/ports/samples.sh out/mingw
      - run: choco install dejavufonts
      - run: |
          & "$(vswhere -latest -property installationPath)/Common7/Tools/Launch-VsDevShell.ps1" -Arch amd64 -SkipAutomaticLocation
          $env:VCPKG_ROOT = $env:VCPKG_INSTALLATION_ROOT
          cmake --preset msvc && cmake --build --preset msvc && ctest --preset msvc
        shell: pwsh
      - run: |
          PATH=$PWD/build-msvc:$PATH bash tests/ports/samples.sh out/msvc
          diff -rq out/mingw out/msvc
      - uses: actions/upload-artifact@v6
        with:
          name: samples-windows
          path: out/mingw

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v5
      - run: |
          brew install ninja pkgconf
          brew install --cask font-dejavu
          git clone https://github.com/microsoft/vcpkg "$RUNNER_TEMP/vcpkg"
          VCPKG_ROOT=$RUNNER_TEMP/vcpkg cmake --preset vcpkg
          cmake --build --preset vcpkg
          ctest --preset vcpkg
      - run: PATH=$PWD/build-vcpkg:$PATH bash tests/ports/samples.sh "$RUNNER_TEMP/samples"
      - run: cd build-vcpkg && cpack
      - uses: actions/upload-artifact@v6
        with:
          name: samples-macos
          path: ${{ runner.temp }}/samples
      - uses: actions/upload-artifact@v6
        with:
          name: package-macos
          path: build-vcpkg/walkbake-*.tar.gz

  same-bytes:
    needs: [linux, windows, macos]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: samples-*
      - run: for system in samples-*; do diff -rq samples-ubuntu-24.04 "$system"; done

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, actionlint, same-bytes, wheels]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - name: The tag is the version that the action will ask for
        run: grep -F "project(walkbake VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: actions/download-artifact@v7
        with:
          pattern: package-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./walkbake-*
        env:
          GH_TOKEN: ${{ github.token }}

  # The action, as a game would use it, on the programs just released.
  action:
    needs: release
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2022, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with:
          maps: samples/valley/valley.world.json
          version: ${{ github.ref_name }}

  # Each wheel holds the very program and library of that system's package, and is tested on the oldest and newest Python.
  wheels:
    needs: [linux, mingw, macos]
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, package: ubuntu-24.04}
          - {runner: ubuntu-24.04-arm, package: ubuntu-24.04-arm}
          - {runner: windows-2022, package: windows}
          - {runner: macos-15, package: macos}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: package-${{ matrix.package }}
      - uses: actions/setup-python@v6
        with:
          python-version: '3.9'
      - run: |
          cmake -E tar xf walkbake-*
          python tools/python/packaging/backend.py walkbake-*/ wheel
          python -m pip install wheel/*.whl pillow pygame-ce
          python -m unittest discover --start-directory tests/python
      - uses: actions/setup-python@v6
        with:
          python-version: 3.x
      - run: |
          python -m pip install wheel/*.whl pillow
          python -m unittest discover --start-directory tests/python
      - uses: actions/upload-artifact@v6
        with:
          name: package-wheel-${{ matrix.package }}
          path: wheel/*.whl
