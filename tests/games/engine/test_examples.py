"""The examples in the engine's docstrings run, and give what they say."""

import doctest
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

from games import engine

NAMES = [engine.__name__, *(each.name for each in pkgutil.walk_packages(engine.__path__, f"{engine.__name__}."))]
MODULES = [import_module(name) for name in NAMES if not name.endswith("__main__")]
WITH_EXAMPLES = [module for module in MODULES if ">>>" in Path(module.__file__).read_text("utf-8")]


@pytest.mark.parametrize("module", WITH_EXAMPLES, ids=lambda module: module.__name__)
def test_the_examples_in_the_docstrings_run(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried) == (0, Path(module.__file__).read_text("utf-8").count(">>>"))
