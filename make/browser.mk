.PHONY: browser openapi test-load

test: browser

browser: ## Install Debian's Chromium for the browser tests, if none is on PATH
	@command -v chromium >/dev/null || \
		command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || { \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		command -v apt-get >/dev/null && $$sudo apt-get update -qq && \
		$$sudo env DEBIAN_FRONTEND=noninteractive \
			apt-get install -y -qq --no-install-recommends chromium fonts-liberation fonts-dejavu-core; \
	} || { \
		echo "The browser tests need Chromium, and apt-get could not install it." >&2; \
		echo "Install it, so that chromium, chromium-browser or google-chrome is on PATH." >&2; \
		exit 1; \
	}

openapi: $(INSTALLED) ## Rewrite docs/openapi.json from the routes
	REWRITE_OPENAPI=1 $(BIN)/pytest -q tests/fronts/api/test_openapi.py

test-load: models ## Send 50 articles at once to `crosscheck serve`; print the counts and peak memory
	$(BIN)/pytest -q -s -m long tests/fronts/serve/test_load.py
