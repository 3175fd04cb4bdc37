PYTHON ?= python3
BIN := .venv/bin
BUILD_INPUTS := pyproject.toml CMakeLists.txt $(wildcard native/*)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# Without cached bytecode, each of the tests' many processes would compile its imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run web test lint browser bench wheel clean

run: .venv/.built
	$(BIN)/feltwork duel examples/high_card.py dummy_bot --seed 1
	@echo
	$(BIN)/feltwork match examples/starter.py examples/tight_aggressive.py --seed 1

web: .venv/.built .venv/.web
	$(BIN)/feltwork web

test: .venv/.built .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=src $(BIN)/lint-imports

browser: .venv/.dev
	sh scripts/get-browser.sh

bench: .venv/.built .venv/.bench
	$(BIN)/python -m benchmarks $(ONLY)

# The wheel is built from the sdist. auditwheel gives it the oldest manylinux tag that is true.
wheel:
	"$(PYTHON)" -m venv build/wheel
	build/wheel/bin/pip install --quiet --disable-pip-version-check build 'auditwheel>=6.4' patchelf
	rm -rf build/wheel/dist
	build/wheel/bin/python -m build --outdir build/wheel/dist
	PATH="$$PWD/build/wheel/bin:$$PATH" auditwheel repair --wheel-dir dist build/wheel/dist/*.whl
	cp build/wheel/dist/*.tar.gz dist

clean:
	rm -rf .venv build dist

# Set-up is in steps, so that `make -j` builds the C++ while the packages install.
.venv/.built: .venv/.needs .venv/.native
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/.made:
	@PYTHON="$(PYTHON)" CXX="$(CXX)" sh scripts/check-tools.sh
	@test -x $(BIN)/pip || "$(PYTHON)" -m venv .venv
	@touch $@

.venv/.native: $(BUILD_INPUTS) | .venv/.made
	@echo "Building feltwork into .venv (two or three minutes the first time)"
	@$(PIP) --no-deps --editable . --config-settings=build-dir=build
	@touch $@

# Install the packages that pyproject.toml lists under these keys.
define install
	@$(BIN)/python -c "import tomllib; \
		print(*tomllib.load(open('pyproject.toml', 'rb'))['project']$(1), sep='\n')" > $@.txt
	@$(PIP) $(2) --requirement $@.txt
	@touch $@
endef

.venv/.needs: pyproject.toml | .venv/.made
	$(call install,['dependencies'])

.venv/.dev .venv/.bench .venv/.web: .venv/.%: pyproject.toml | .venv/.needs
	$(call install,['optional-dependencies']['$*'],--no-compile)
