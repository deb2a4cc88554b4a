# Each command is in tasks.py, and `python tasks.py` lists them.
COMMANDS := lab install book serve pdf check refresh lint test firefox audit bench lock

# Once .venv works, it is used until PYTHON names another.
PYTHON ?= $(if $(wildcard .venv/bin/uv),.venv/bin/python,python3)

.PHONY: $(COMMANDS)
$(COMMANDS):
	@$(PYTHON) tasks.py $@
