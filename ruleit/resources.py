"""Where the shipped files are."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

GRAMMAR = Path(str(files("ruleit_grammar")))
RULES = Path(str(files("ruleit_rules")))
WORDLISTS = Path(str(files("ruleit_wordlists")))
MODELS = Path(__file__).parent / "models"

# The base loader reads every scalar as text, so `no`, `on` and `null` stay words.
TextLoader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@cache
def table(path: Path) -> Any:
    """One of the shipped YAML tables."""
    return yaml.load(path.read_bytes(), TextLoader)
