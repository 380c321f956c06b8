# Each goal first installs the packages that it lacks. CMake does the building.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
FUZZ_SECONDS ?= 300
# `make SETUP=true` installs nothing.
SETUP ?= tools/setup/install.sh

# Ninja is used if it is there when a build folder is first made.
configure = cmake -S . -B $(1) --log-level=WARNING \
	$$(test ! -f $(1)/CMakeCache.txt && command -v ninja >/dev/null && echo -GNinja) $(CMAKE_FLAGS)
compile = cmake --build $(1) -j $(JOBS) --target
run_tests = ctest --test-dir $(1) -j $(JOBS) --output-on-failure --no-tests=error -L
# Of a build, into a folder.
pack_wheel = rm -rf $(1)/installed $(2)/walkbake-*.whl && cmake --install $(1) --strip --prefix $(1)/installed >/dev/null && \
	python3 tools/python/packaging/backend.py $(1)/installed $(2)

.PHONY: all setup demo tests test test-long test-threads test-interop bench fuzz clean
.PHONY: static windows arm64 libcxx test-static test-windows test-arm64 test-libcxx package package-linux package-windows
.PHONY: wheel
.NOTPARALLEL:

all: setup
	$(call configure,$(BUILD))
	$(call compile,$(BUILD)) walkbake_installable

setup:
	@$(SETUP) build
	@$(SETUP) wasm || echo "Going on without WebAssembly: the viewer will have no live play." >&2

demo: all
	$(BUILD)/walkbake bake samples/lakes/lakes.level.json -o $(BUILD)/demo/lakes.wbk --picture $(BUILD)/demo/grid.png
	$(BUILD)/walkbake path samples/lakes/lakes.level.json --from camp --to shrine --length-only --picture $(BUILD)/demo/path.png
	$(BUILD)/walkbake replay samples/lakes/lakes.level.json --trace samples/lakes/shore.trace.json \
		--report $(BUILD)/demo/replay.json --picture $(BUILD)/demo/replay.png
	$(BUILD)/walkbake view samples/lakes/lakes.level.json -o $(BUILD)/demo/lakes.html
	@echo "Look at grid.png, path.png and replay.png in $(BUILD)/demo, and open lakes.html there to walk the level."

tests: setup
	@$(SETUP) test
	$(call configure,$(BUILD)) -DWALKBAKE_BUILD_TESTS=ON
	$(call compile,$(BUILD)) all

test: tests
	$(call run_tests,$(BUILD)) quick

test-long: tests
	$(call run_tests,$(BUILD)) long

test-threads:
	@$(SETUP) build test fuzz
	$(call configure,$(BUILD)-threads) -DCMAKE_CXX_COMPILER=clang++ -DWALKBAKE_BUILD_TESTS=ON \
		-DWALKBAKE_SANITIZE_THREADS=ON -DWALKBAKE_WASM=OFF -DWALKBAKE_UNITY=WHOLE \
		-DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-gline-tables-only
	$(call compile,$(BUILD)-threads) all
	$(call run_tests,$(BUILD)-threads) threads

test-interop: tests
	@$(SETUP) interop package
	$(call run_tests,$(BUILD)) interop

bench: setup
	@$(SETUP) bench
	$(call configure,$(BUILD)) -DWALKBAKE_BUILD_BENCH=ON
	$(call compile,$(BUILD)) benchmarks walkbake_installable
	@set -e; for program in $(BUILD)/bench/*; do if test -f $$program -a -x $$program; then $$program; fi; done
	$(call pack_wheel,$(BUILD),$(BUILD)/bench/python)
	/usr/bin/python3 -m zipfile -e $(BUILD)/bench/python/*.whl $(BUILD)/bench/python
	PYTHONPATH=$(BUILD)/bench/python /usr/bin/python3 tools/bench/paths.py

fuzz:
	@$(SETUP) build fuzz
	$(call configure,$(BUILD)-fuzz) -DCMAKE_CXX_COMPILER=clang++ -DWALKBAKE_BUILD_FUZZ=ON -DWALKBAKE_SANITIZE=ON \
		-DWALKBAKE_WASM=OFF -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only"
	$(call compile,$(BUILD)-fuzz) fuzzers
	tools/fuzz/run.sh $(BUILD)-fuzz $(FUZZ_SECONDS)

# A build with another toolchain first builds the libraries that it needs, into its folder root.
configure_cross = tools/cross/libraries.sh cmake/cross/$(1).cmake $(BUILD)-$(1)/root && \
	$(call configure,$(BUILD)-$(1)) -DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/cmake/cross/$(1).cmake \
	-DCMAKE_FIND_ROOT_PATH=$(abspath $(BUILD)-$(1)/root) -DWALKBAKE_STATIC=ON
run_port_test = WALKBAKE_SOURCE=$(CURDIR) WALKBAKE_BUILD=$(abspath $(BUILD)) bash tests/ports/$(1).sh

static: setup
	$(call configure,$(BUILD)-static) -DWALKBAKE_STATIC=ON
	$(call compile,$(BUILD)-static) walkbake_installable

windows arm64 libcxx: setup
	@$(SETUP) cross $@
	$(call configure_cross,$@) -DWALKBAKE_BUILD_TESTS=ON
	$(call compile,$(BUILD)-$@) walkbake walkbake_c

test-static test-libcxx: test-%: all %
	$(call compile,$(BUILD)-$*) walkbake_installable
	$(call run_port_test,static) $(BUILD)-$*

test-windows: export WINEPREFIX = $(abspath $(BUILD)-windows/wine)
test-windows: export WINEDLLOVERRIDES = mscoree,mshtml=
test-windows: export WINEDEBUG = -all
test-windows: export LC_ALL = C.UTF-8
test-windows: tests windows
	@$(SETUP) wine
	$(call run_port_test,windows) $(BUILD)-windows

test-arm64: all arm64
	@$(SETUP) qemu
	$(call compile,$(BUILD)-arm64) test_capi test_capi_edits test_capi_memory test_capi_play \
		test_core test_image test_move test_path
	$(call run_port_test,arm64) $(BUILD)-arm64

package: package-linux package-windows

package-linux: all static
	@$(SETUP) package
	cd $(BUILD) && cpack
	cpack --config $(BUILD)-static/CPackConfig.cmake -B $(BUILD)

package-windows: windows
	$(call compile,$(BUILD)-windows) walkbake_installable
	cpack --config $(BUILD)-windows/CPackConfig.cmake -B $(BUILD)

wheel: static
	@$(SETUP) wheel
	$(call pack_wheel,$(BUILD)-static,$(BUILD))

clean:
	rm -rf $(BUILD) $(addprefix $(BUILD)-,fuzz sanitize threads alone tidy newer libcxx static windows arm64)
