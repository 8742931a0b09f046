"""Fetches every model, so that later runs need no network."""

import sys

from crosscheck.errors import CrosscheckError
from crosscheck.models.cache import fetch
from crosscheck.models.catalogue import MODELS

try:
    for model in MODELS:
        print(f"{model.name} ({model.licence}): {fetch(model)}")
except CrosscheckError as error:
    sys.exit(str(error))
