PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
KERNELS := setup.py $(wildcard src/rhograph/_kernels/*.pyx src/rhograph/_kernels/*.pxd src/rhograph/_kernels/*.h)

.PHONY: demo test test-sanitized test-install bench bench-peers clean

demo: .venv/kernels
	$(BIN)/rhograph grades examples/grades.txt
	$(BIN)/rhograph snowball examples/snowball.txt
	$(BIN)/rhograph books examples/books.txt

test: .venv/kernels .venv/test.group
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

# The same tests on kernels built with AddressSanitizer and UBSan, apart from the usual build. Linux and GCC.
test-sanitized: .venv/kernels .venv/test.group
	RHOGRAPH_SANITIZE=1 $(BIN)/python setup.py --quiet build --build-base build/sanitized --build-lib build/sanitized/lib
	PYTHONPATH=$(CURDIR)/build/sanitized/lib RHOGRAPH_SANITIZE=1 \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so)" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --capture sys -m "not unsanitized"

# Install from a wheel built from the sdist, and from this repository's last commit, and run each elsewhere.
test-install: .venv/test.group
	bash tests/install.sh

bench: .venv/kernels .venv/bench.group
	$(BIN)/python -m compileall -q src  # as pip does for an ordinary install
	$(BIN)/python benchmarks/core.py
	$(BIN)/python benchmarks/engine.py
	$(BIN)/python benchmarks/tables.py
	$(BIN)/python benchmarks/snowball.py

bench-peers: .venv/kernels .venv/peers.group
	$(BIN)/python benchmarks/peers.py

clean:
	rm -rf .venv build src/*.egg-info src/rhograph/_kernels/*.so

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) "pip>=25.1" "setuptools>=77" Cython
	$(INSTALL) --no-build-isolation --editable .
	$(BIN)/python -m compileall -q src
	touch $@ .venv/kernels

.venv/kernels: $(KERNELS) | .venv/installed
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@

.venv/%.group: .venv/installed
	$(INSTALL) --group $*
	touch $@
