PYTHON ?= python3
TORCH := 2.13.0
BIN := .venv/bin
DEVICE ?= cuda:0
TESTS := not slow
PIP := $(BIN)/python -m pip install --quiet

.PHONY: install demo test test-all test-gpu format

install: .venv/installed

demo: install
	$(BIN)/corpusbuild demo

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	@# Many tests start a process, and each would compile the source again if bytecode were not kept.
	PYTHONDONTWRITEBYTECODE= OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m "$(TESTS)"

test-all:
	$(MAKE) test TESTS=

test-gpu: install
	@$(BIN)/python -c "import sys, torch; sys.exit('$(DEVICE)'.startswith('cuda') and not torch.cuda.is_available() \
		and 'PyTorch finds no CUDA GPU here. To rehearse these tests on the CPU, run: make test-gpu DEVICE=cpu')"
	TEST_DEVICE=$(DEVICE) OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 8 tests/gpu
	$(BIN)/python -m benchmarks.speed --brief

format: install
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/python docs/make_reference.py

# PyPI's torch for Linux brings gigabytes of CUDA. Without a GPU, ask for the +cpu build by name:
# from wherever pip is set up to look, else from PyTorch's own index.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	@echo "Installing into .venv; the first time takes a few minutes."
	@if [ "$$(uname -s)" = Linux ] && ! nvidia-smi -L >/dev/null 2>&1; then \
		$(PIP) torch==$(TORCH)+cpu 2>/dev/null || \
		$(PIP) torch==$(TORCH)+cpu --index-url https://download.pytorch.org/whl/cpu; \
	else \
		$(PIP) torch==$(TORCH); \
	fi
	$(PIP) --editable ".[dev]"
	touch $@
