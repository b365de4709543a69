"""Decides whether each "it" in English text is pleonastic or referential, and says why."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ruleit.classifier import Classifier
    from ruleit.decision import Decision
    from ruleit.errors import InputError, ModelError, RuleError, RuleitError
    from ruleit.resolution.resolver import Resolver

__all__ = ["Classifier", "Decision", "InputError", "ModelError", "Resolver", "RuleError", "RuleitError"]

# Loaded on first use, so that `ruleit --help` does not wait for numpy.
_MODULES = {"Classifier": "classifier", "Decision": "decision", "Resolver": "resolution.resolver"}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("ruleit")
    if name not in __all__:
        raise AttributeError(f"module 'ruleit' has no attribute '{name}'")
    return getattr(import_module(f"ruleit.{_MODULES.get(name, 'errors')}"), name)
