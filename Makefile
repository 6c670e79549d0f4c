# Each target sets up the environment that it needs, in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
RUN := $(BIN)/python -m
STUBS := $(VENV)/micropython-stubs
DATA ?= ../shared/data
BIOME := $(VENV)/js/node_modules/.bin/biome
PICO_URL := https://micropython.org/resources/firmware/RPI_PICO-20260406-v1.28.0.uf2

A ?= linked,seconds=1
B ?= linked,seconds=0.5
GAMES ?= 200
OPENINGS ?= $(DATA)/openings/8moves.pgn
SUITE ?= $(DATA)/tactics/wac.epd
ENGINE ?= linked,seconds=5

.PHONY: play web flash build test lint test-board restore-board test-chips test-pico pico-image \
	native bench bench-page profile match tactics ladder habits survive tune network book index manifest pictures puzzles clean

play: $(VENV)/.user
	@$(BIN)/glowpawn play $(ARGS)

web: $(VENV)/.user
	@$(BIN)/glowpawn web $(if $(PORT),--port $(PORT)) $(ARGS)

flash: $(VENV)/.user
	$(BIN)/python tools/flash.py $(if $(PORT),--port $(PORT))

build: $(VENV)/.user
	$(RUN) glowpawn_host.build

test: $(VENV)/.dev
	$(RUN) pytest -n auto $(ARGS)

lint: $(VENV)/.dev $(BIOME)
	$(BIOME) ci --error-on-warnings
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	MYPYPATH=$(STUBS) $(BIN)/mypy firmware
	$(BIN)/mypy -p glowpawn_host -p lab -p translator -m flash --follow-imports=silent

test-board: $(VENV)/.dev
	$(if $(PORT),,$(error name the board's serial port: make test-board PORT=/dev/ttyACM0))
	GLOWPAWN_PORT=$(PORT) $(RUN) pytest -v -s host_tests/board/test_any_board.py $(ARGS)

restore-board: $(VENV)/.dev
	$(RUN) lab.chips.borrow $(PORT)

test-chips: $(VENV)/.dev
	$(RUN) pytest -n auto host_tests/board $(ARGS)

test-pico: $(VENV)/.dev
	$(RUN) pytest -n auto host_tests/board -k pico $(ARGS)

pico-image:
	mkdir -p build
	curl --fail --location --output build/pico.uf2 $(PICO_URL)

ladder: $(VENV)/.dev
	$(RUN) lab.engine.ladder time --openings $(OPENINGS) $(ARGS)
	$(RUN) lab.engine.ladder rated --openings $(OPENINGS) $(ARGS)
	$(RUN) lab.engine.ladder levels --openings $(OPENINGS) $(ARGS)

native: $(VENV)/.dev
	$(RUN) translator

pictures: $(VENV)/.dev
	$(RUN) lab.pictures.screens $(ARGS)
	$(RUN) lab.pictures.frames
	$(RUN) lab.pictures.page

bench-page: $(VENV)/.dev
	$(RUN) lab.pictures.timing $(ARGS)

bench profile: $(VENV)/.dev
	$(RUN) lab.chips.$@ $(ARGS)

habits: $(VENV)/.dev
	$(RUN) lab.engine.habits $(ARGS)

survive: $(VENV)/.dev
	$(RUN) lab.robustness.survive $(ARGS)

book: $(VENV)/.dev
	$(RUN) lab.content.book $(ARGS)

index manifest: $(VENV)/.dev
	$(RUN) lab.$@

puzzles: $(VENV)/.dev
	$(RUN) lab.content.mine $(ARGS)
	$(RUN) lab.content.puzzles
	$(RUN) lab.content.endings

match: $(VENV)/.dev
	$(RUN) lab.engine.match "$(A)" "$(B)" --openings $(OPENINGS) --games $(GAMES) $(ARGS)

tactics: $(VENV)/.dev
	$(RUN) lab.engine.tactics $(SUITE) "$(ENGINE)" $(ARGS)

tune: $(VENV)/.dev
	$(RUN) lab.engine.tune --openings $(OPENINGS) $(ARGS)

network: $(VENV)/.network
	$(RUN) lab.network $(ARGS)

clean:
	rm -rf $(VENV) $(addprefix build/,armv6m xtensawin rv32imc x64)

$(VENV)/.user: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(RUN) pip install --quiet --editable .
	touch $@

$(VENV)/.network: $(VENV)/.dev
	$(RUN) pip install --quiet --editable ".[network]"
	touch $@

# The linter of the page's JavaScript and CSS.
$(BIOME): | $(VENV)/.user
	npm install --silent --prefix $(VENV)/js @biomejs/biome@2.6.11

# The stubs redefine `time`, `gc` and others, so only the firmware's type check sees them, and
# only the two modules that it needs.
$(VENV)/.dev: $(VENV)/.user
	$(RUN) pip install --quiet --editable ".[dev]"
	$(RUN) pip install --quiet --upgrade --target $(STUBS)-all "micropython-rp2-stubs==1.29.*"
	mkdir -p $(STUBS)
	cp -R $(addprefix $(STUBS)-all/,machine.pyi neopixel.pyi _mpy_shed) $(STUBS)
	touch $@
