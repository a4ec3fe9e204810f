# Every target sets up .venv for itself, with what it needs. PYTHON chooses the interpreter.
PYTHON ?= python3
# What the tests build first. With BUILD=course the PDFs and homework can be tested too.
BUILD := book
BIN := .venv/bin
READY := .venv/ready
# Tests run side by side, so each gets one thread.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n logical --maxprocesses 4 --dist worksteal
# The tests that need no build.
UNBUILT := tests/lib tests/theorems tests/claims lib README.md
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: help bench bench-site book course homework lab cost pins preview serve accept quick test test-library test-site test-thorough test-long proofs lint

book: $(READY)  ## Run every chapter, check its outputs and build _build/html
	$(BIN)/jupyter-book build . --quiet

course: $(READY)-course  ## The same, with the PDFs and the homework. Needs Chromium
	$(BIN)/python -m tools course

serve: $(READY)  ## Serve the built site, which its Run buttons need: make serve [PORT=8000]
	$(BIN)/python -m tools serve --port $(or $(PORT),8000)

homework: $(READY)-course  ## Start an nbgrader course: make homework FOLDER=~/fall [HOMEWORK_SEED=2027]
	$(BIN)/python -m tools homework "$(or $(FOLDER),$(error Name a new folder, as in FOLDER=~/fall))"

lab: $(READY)-lab  ## Open your own copies of the chapters, in notebooks/, in JupyterLab
	$(BIN)/python -m tools notebooks
	JUPYTER_CONFIG_PATH="$(CURDIR)/tools/jupyter" $(BIN)/jupyter lab notebooks

preview: $(READY)  ## Run and render one page: make preview CHAPTER=03
	$(BIN)/python -m tools preview $(or $(CHAPTER),$(error Name a page, as in CHAPTER=03))

accept: $(READY)  ## Take the present outputs as the references: make accept [CHAPTER=03]
	$(BIN)/python -m tools accept $(CHAPTER)

quick: $(READY)-test  ## Test the library on a few random cases, with no build: for the inner loop
	$(PYTEST) tests/lib --exitfirst --failed-first --hypothesis-profile=glance

test: $(READY)-test  ## Both of the next two, side by side
	$(MAKE) --no-print-directory --jobs=2 test-library test-site

test-library: $(READY)-test  ## Test the library, the theorems and the claims, with no build
	$(PYTEST) -q -m "not slow and not thorough" $(UNBUILT)

test-site: $(READY)-test $(BUILD)  ## Build, then test the built files and a page of each kind
	$(PYTEST) -q -m "not slow and not thorough" tests $(UNBUILT:%=--ignore=%) --ignore=tests/course --ignore=tests/live/figures

test-thorough: $(READY)-test course  ## The rest: every page and live figure, the build, the course and the longest searches for faults
	$(PYTEST) -m "not slow and thorough"

test-long: $(READY)-test course  ## Both, with the slow tests and many more random cases
	$(PYTEST) -m "" --hypothesis-profile=long

proofs: $(READY)  ## Check the formal proofs and their axioms. Needs Coq
	$(BIN)/python -m pytest proofs

bench: $(READY)-bench  ## Race other solvers and update docs/performance.md: make bench [ONLY="--task svm"]
	$(BIN)/python -m bench --save $(ONLY)
	$(if $(ONLY),,$(BIN)/python -m bench.live)

bench-site: $(READY)-bench  ## Measure how the built site's pages open, into docs/performance.md
	$(BIN)/python -m bench.opening

lint: $(READY)-test  ## Check style and types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 ci lib/linsep/live tools/theme/static/*.js tools/theme/static/work tools/theme/static/*.css

cost: $(READY)  ## Measure the time and memory of each chapter and of the build
	$(BIN)/python -m tools cost

pins:  ## Pin the newest versions that the requirements allow. Needs uv
	: > requirements/pins.txt
	uv pip compile --quiet requirements/bench.txt --universal --python-version 3.11 \
		--no-emit-package linsep --no-annotate --no-header --output-file requirements/pins.txt

help:  ## List these commands
	@sed -n 's/^\([a-z-]*\):.*## /\1: /p' Makefile

$(BIN)/pip:
	$(PYTHON) tools/python_guard.py
	$(PYTHON) -m venv .venv

$(READY): requirements.txt requirements/pins.txt | $(BIN)/pip
	$(INSTALL) -r requirements.txt
	touch $@

# Each of these includes requirements.txt, and the tests' include the course's.
$(READY)-%: requirements.txt $(wildcard requirements/*.txt) | $(BIN)/pip
	$(INSTALL) -r requirements/$*.txt
	touch $@ $(READY) $(if $(filter test,$*),$(READY)-course)
