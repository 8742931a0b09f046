.PHONY: test-faults test-refusals

test-faults: $(INSTALLED) ## Fail every call of a check and of a fusion in turn
	$(BIN)/pytest -m long -s --show-capture=no tests/faults/test_sweep.py tests/faults/test_routes.py

test-refusals: $(INSTALLED) ## Give each reader input past its limits, under a cap on time and memory
	$(BIN)/pytest -m long tests/faults/test_limits.py tests/faults/test_checklist_limits.py
