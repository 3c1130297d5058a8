"""From a user's lists to their terms and modules."""

from collections.abc import Iterable, Mapping
from numbers import Real
from pathlib import Path

from ppidb.errors import PpidbError
from ppidb.features.datasets.choosing import choose, completed
from ppidb.features.datasets.ingredients import recipe_for
from ppidb.features.datasets.options import Ingredients
from ppidb.features.datasets.records import has_network, require_annotations
from ppidb.features.datasets.step import build
from ppidb.features.inputs.options import Given
from ppidb.features.inputs.records import loaded, stem
from ppidb.features.inputs.resolving import resolve, resolve_each
from ppidb.features.lists.methods import caveats
from ppidb.features.lists.naming import earlier_tests, placed
from ppidb.features.lists.options import Hits
from ppidb.features.lists.outputs import OUTPUTS, TERMS, parameters
from ppidb.features.lists.parts import lists_in
from ppidb.features.lists.records import ListRecord, list_records
from ppidb.features.lists.step import Genes, ListStep
from ppidb.options import inherit
from ppidb.progress import notice
from ppidb.prose import listed
from ppidb.store.connection import Connection
from ppidb.store.database import Store
from ppidb.store.rows import Tables


def _inputs(db: Store, options: Hits) -> dict[str, str]:
    """Each list's name and input. A list is called after its file, without the suffix."""

    def load(files: Iterable[Given]) -> list[dict[str, str]]:
        inputs = resolve_each(db, "proteins", list(files), options.replace, options.reading)
        return [lists_in(db, input) for input in inputs]

    if isinstance(options.lists, Mapping):
        return {
            "-".join(filter(None, [str(name), label])): input
            for name, parts in zip(options.lists, load(options.lists.values()), strict=True)
            for label, input in parts.items()
        }
    held = {*loaded(db, "proteins"), *map(stem, loaded(db, "proteins"))}

    def is_gene(given: Given) -> bool:
        if isinstance(given, Real):  # an Entrez id
            return True
        is_name = isinstance(given, str) and given not in held and stem(given) == given
        return is_name and not Path(given).expanduser().exists()

    is_one = len(options.lists) > 1 and 2 * sum(map(is_gene, options.lists)) > len(options.lists)
    files = [list(options.lists)] if is_one else options.lists
    inputs = dict.fromkeys(input for parts in load(files) for input in parts.values())
    with db.reading() as con:
        named = {found.list: found.input for found in list_records(con)}
    for input in inputs:
        if input not in named.values():
            named[input if stem(input) in named else stem(input)] = input
    return {next(name for name in named if named[name] == input): input for input in inputs}


def _dataset(db: Store, options: Hits, lists: list[str]) -> str:
    given = Ingredients(
        options.networks,
        ontology=options.ontology,
        annotations=options.annotations,
        aliases=options.aliases,
        scoring=options.scoring,
        filters=options.filters,
    )
    inputs = options.networks, options.annotations, options.aliases, options.ontology is not None
    if any(inputs) or options.scoring or options.filters.stated or options.no_network:
        if options.dataset is not None:
            raise PpidbError("Give --dataset, or the inputs and filters of one; not both.")
        given = completed(db, given, not options.no_network)
        dataset = build(db, recipe_for(db, given, options.replace, lists))
    elif options.dataset is None and not loaded(db, "annotations"):
        raise PpidbError("Give --annotations: GO's with their --ontology, or gene sets.")
    else:
        dataset = choose(db, options.dataset, needs_network=False, lists=lists)
    with db.reading() as con:
        require_annotations(con, dataset, "Testing a list")
    return dataset


def _kept_background(db: Store, options: Hits, inputs: dict[str, str], dataset: str) -> str | None:
    """Lists that are tested again keep their background, so that it is not lost by an oversight.

    It is the latest that each was given: on this dataset, if it has been tested there.
    """
    names, earlier = list(inputs), set[str]()
    with db.reading() as con:
        held = list_records(con)
        for name, input in inputs.items():
            tests = earlier_tests(held, name, input, options)
            tests = [found for found in tests if found.dataset == dataset] or tests
            earlier.update([found.background for found in tests if found.background][-1:])
    if options.replace or not earlier:
        return None
    if len(earlier) > 1:
        raise PpidbError(f"{listed(names)} had different backgrounds. Choose one --background.")
    kept = inherit(f"The list {names[0]}", {"background": None}, {"background": earlier.pop()}, ())
    return kept["background"]


def _find_modules(db: Store, dataset: str, names: list[str], options: Hits) -> None:
    """Of the lists with two proteins or more in the network."""
    from ppidb.features.lists.modules import ListRun

    with db.reading() as con:
        large = con.column(
            """SELECT list FROM list_gene WHERE list_contains($names, list)
               GROUP BY list HAVING count(DISTINCT protein) >= 2""",
            names=names,
        )
        runs = [
            ListRun(
                dataset, found.list, options.permutations, options.seed,
                name=found.run, suggestion=f"{found.list}-modules", replace=True,
            )
            for found in list_records(con, names)
            if found.list in large
        ]  # fmt: skip
    db.ensure_all(runs, options.workers)


def analyse(db: Store, options: Hits) -> list[ListRecord]:
    if not options.lists:
        raise PpidbError("Give at least one list of genes.")
    if options.min_term_size > (options.max_term_size or options.min_term_size):
        raise PpidbError("--min-term-size is above --max-term-size, so no term would be tested.")
    inputs = _inputs(db, options)
    given = options.background
    background = None if given is None else resolve(db, "proteins", given, options.replace)
    dataset = _dataset(db, options, list(inputs.values()))
    background = background or _kept_background(db, options, inputs, dataset)
    sizes = options.min_term_size, options.max_term_size
    genes = Genes(dataset, background, list(inputs.values()), *sizes)
    steps = [ListStep(input, genes, name=name) for name, input in inputs.items()]
    names = [step.key().name for step in db.ensure_all(placed(db, steps, options))]
    with db.reading() as con:
        is_network = has_network(con, dataset)
    if is_network:
        _find_modules(db, dataset, names, options)
    with db.reading() as con:
        found = list_records(con, names)
        for caveat in caveats(con, found):
            notice(caveat)
    return found


def tables(con: Connection, lists: list[ListRecord]) -> Tables:
    return OUTPUTS.printed(con, "hits", parameters(lists))


def findings(con: Connection, lists: list[ListRecord]) -> Tables:
    """Just the `significant` terms and the `modules`, which take far less time to read."""
    queries = {
        "significant": f"{TERMS} WHERE q < default_fdr()",
        "modules": OUTPUTS.queries("hits")["modules"],
    }
    return {name: con.result(query, **parameters(lists)) for name, query in queries.items()}
