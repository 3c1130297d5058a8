"""Every feature's outputs, in the order of the workbook's sheets and of the methods' sentences."""

from importlib import import_module

from ppidb.features.outputs import Outputs

NAMES = """modules clustering datasets screens pulldowns robustness enrichment comparison diffs
    cuts scoring prediction partners proteins evaluation lists transfers"""
FEATURES: list[Outputs] = [
    import_module(f"ppidb.features.{name}.outputs").OUTPUTS for name in NAMES.split()
]
TABLES = {table.name: table for feature in FEATURES for table in feature.tables}
FIGURES = {figure.kind: figure for feature in FEATURES for figure in feature.figures}
