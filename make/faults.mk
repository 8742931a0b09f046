.PHONY: test-faults test-refusals

test-faults: $(INSTALLED) ## Fail every call of each job and of each request in turn
	$(BIN)/pytest -m long -xsv -p no:logging tests/faults/test_routes.py tests/faults/test_sweep.py

test-refusals: $(INSTALLED) ## Give each reader input past its limits, under a cap on time and memory
	$(BIN)/pytest -m long tests/faults/test_limits.py tests/faults/test_checklist_limits.py
