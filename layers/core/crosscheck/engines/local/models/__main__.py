"""Fetches every model, so that later runs need no network."""

import sys

from crosscheck.engines.local.models.cache import fetch
from crosscheck.engines.local.models.catalogue import MODELS
from crosscheck.errors import CrosscheckError

try:
    for model in MODELS:
        print(f"{model.name} ({model.licence}): {fetch(model)}")
except CrosscheckError as error:
    sys.exit(str(error))
