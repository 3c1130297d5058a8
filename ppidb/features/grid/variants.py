"""The clusterings that a grid tries."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from ppidb.algorithms.clustering.parameters import Parameters
from ppidb.algorithms.clustering.procedure import Procedure
from ppidb.algorithms.clustering.registry import ALGORITHMS
from ppidb.errors import PpidbError
from ppidb.features.grid.options import Variants
from ppidb.options import flag, one_of, words


@dataclass(frozen=True)
class Variant:
    name: str  # the algorithm's, with the swept value if there is one
    procedure: Procedure


def variants(graphs: Sequence[str], options: Variants) -> list[Variant]:
    """Every graph with every algorithm. A parameter goes to the algorithms that have it."""
    defaults = {name: ALGORITHMS[name].defaults for name in options.algorithms}
    stated, swept, values = options.parameters.stated, "", {}
    if options.sweep is not None:
        name, _, listed = options.sweep.partition("=")
        swept = one_of("parameter", name.strip().replace("-", "_"), Parameters().values())
        values = {text: Parameters.gather(**{swept: text}).stated for text in words(listed)}
        if not values:
            raise PpidbError("--sweep takes a parameter and its values, such as time=1,2,5.")
    for name in filter(None, [*stated, swept]):
        if not any(name in own for own in defaults.values()):
            raise PpidbError(f"None of the algorithms has the parameter {flag(name)}.")
    found = []
    for graph, algorithm in product(dict.fromkeys(graphs), defaults):
        own = {name: value for name, value in stated.items() if name in defaults[algorithm]}
        extras = {f"{algorithm}-{swept}={text}": value for text, value in values.items()}
        for name, extra in (extras if swept in defaults[algorithm] else {algorithm: {}}).items():
            found.append(
                Variant(name, Procedure.chosen(algorithm, graph, options.seed, own | extra))
            )
    return found
