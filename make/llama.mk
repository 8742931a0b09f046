# A real OpenAI-compatible server. Give LLAMA_SERVER to use your own build in place of conda-forge's.
LLAMA_SERVER ?= .tools/llama/bin/llama-server
LLAMA_MODEL ?= SmolLM2-135M-Instruct

.PHONY: test-llama

test-llama: $(INSTALLED) $(LLAMA_SERVER) .tools/gguf/$(LLAMA_MODEL).gguf ## Check an article through llama-server on loopback
	LLAMA_SERVER=$(LLAMA_SERVER) LLAMA_GGUF=.tools/gguf/$(LLAMA_MODEL).gguf \
		$(BIN)/pytest -m long -s tests/adapters/providers/test_llama.py

.tools/llama/bin/llama-server:
	micromamba create --yes --quiet -p $(CURDIR)/.tools/llama -c conda-forge 'llama.cpp=*=cpu*'

.tools/gguf/%.gguf: | $(INSTALLED)
	mkdir -p $(@D)
	$(BIN)/python -m tests.support.gguf_model HuggingFaceTB/$* $@
