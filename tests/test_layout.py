"""Imports point one way, and nowhere in a circle."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import ppidb

ROOT = Path(ppidb.__file__).parent
# Each may import those after it. Below them all lie the small modules at the top of the package.
LAYERS = ["handles", "frontends", "features", "store", "reading", "algorithms"]


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_of(path): path for path in ROOT.rglob("*.py")}


def imported_by(path):
    """Imports inside functions count too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("ppidb"):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}".removeprefix("ppidb.")
                yield inner if inner in MODULES else node.module.removeprefix("ppidb.")


IMPORTS = {name: set(imported_by(path)) for name, path in MODULES.items() if name != "__main__"}


def layer(module):
    top = module.partition(".")[0]
    return LAYERS.index(top) if top in LAYERS else len(LAYERS)


def test_imports_point_down():
    upward = [(a, b) for a, own in IMPORTS.items() for b in own if layer(b) < layer(a)]
    assert upward == []
    assert "store.step" in IMPORTS["features.datasets.step"]


def test_no_modules_or_features_need_each_other():
    def feature(module):
        return ".".join(module.split(".")[:2]) if module.startswith("features.") else module

    needs = {}
    for module, own in IMPORTS.items():
        needs.setdefault(feature(module), set()).update({*map(feature, own)} - {feature(module)})
    for graph in (IMPORTS, needs):
        assert len(list(TopologicalSorter(graph).static_order())) >= len(graph)


def test_algorithms_never_see_a_database():
    sources = [path.read_text("utf-8") for path in (ROOT / "algorithms").rglob("*.py")]
    assert sources
    assert not any("duckdb" in source for source in sources)
