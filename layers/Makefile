# `sam build` runs these targets from the project's root, with ARTIFACTS_DIR set. They need uv.
# The local engine's libraries are in no layer: with its models it does not fit a function.
RUNTIME := 3.13
PLATFORM := x86_64-manylinux_2_28
TARGET := "$(ARTIFACTS_DIR)/python"
# uv finds or downloads the runtime's Python. It sees pyenv's only if that is on the path.
export PATH := $(PATH):$(CURDIR)/.venv/bin:$(shell pyenv prefix $(RUNTIME) 2>/dev/null)/bin

install = uv pip install --quiet --target $(TARGET) --constraints constraints.txt \
	--python $(RUNTIME) --python-platform $(PLATFORM) --only-binary :all:
# Lambda cannot write bytecode, and zipping changes the timestamps that usually validate it.
compile = uv run --quiet --no-project --python $(RUNTIME) \
	python -m compileall -q -f -j0 --invalidation-mode unchecked-hash $(TARGET)

build-CoreLayer:
	$(install) ada-url aws-lambda-powertools boto3 charset-normalizer filelock httpx \
		json5 markdown-it-py pydantic pystemmer sentencex
	cp -R layers/core/crosscheck $(TARGET)
	find $(TARGET)/crosscheck -name __pycache__ -prune -exec rm -r {} +
	$(compile)

build-NumpyLayer:
	$(install) numpy py3langid
	$(compile)

build-PagesLayer:
	$(install) trafilatura
	$(compile)

# Every reader and writer of office files, drafts and sources among them.
build-ChecklistsLayer:
	$(install) jinja2 lxml openpyxl pdfplumber pypdfium2 pyspellchecker python-docx pyyaml \
		webvtt-py xlrd
	$(compile)

build-FeedsLayer:
	$(install) feedparser
	$(compile)
