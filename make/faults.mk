.PHONY: test-faults

test-faults: $(INSTALLED) ## Fail every call of a check and of a fusion in turn
	$(BIN)/pytest -m long -s tests/faults
