"""From a proteome to a dataset and its clusters."""

from ppidb.errors import PpidbError
from ppidb.features.clustering.making import cluster_dataset, latest_run, procedure_for
from ppidb.features.clustering.options import NewRun
from ppidb.features.datasets.ingredients import recipe_for
from ppidb.features.datasets.options import Ingredients
from ppidb.features.datasets.records import has_network
from ppidb.features.datasets.step import build
from ppidb.features.inputs.options import Loaded
from ppidb.features.inputs.records import input_records, stem
from ppidb.features.inputs.resolving import resolve, resolve_each
from ppidb.features.sequences.search import search
from ppidb.features.transfers.inputs import CarriedNetwork, HomologyTerms
from ppidb.features.transfers.options import Transfer
from ppidb.features.transfers.references import Evidence, Plan
from ppidb.features.transfers.step import ScoredTerms, to_hold_out
from ppidb.progress import notice, task
from ppidb.store.database import Store


def _carried(db: Store, evidence: Evidence) -> list[str]:
    name = db.ensure(
        CarriedNetwork(evidence, suggestion=f"{stem(evidence.plan.sequences)}.carried")
    )
    with db.reading() as con:
        if input_records(con)[name.name].n_loaded:
            return [name.name]
    notice("The references give no interaction to carry over, so the dataset has no network.")
    return []


def make_dataset(db: Store, options: Transfer) -> str:
    if not options.references:
        raise PpidbError("Give at least one reference, with --from.")
    sequences = resolve(db, "sequences", options.sequences, options.replace)
    networks = resolve_each(db, "network", options.networks, options.replace)
    aliases = resolve_each(db, "aliases", options.aliases, options.replace)
    with db.reading() as con, task("Reading the references"):
        plan = Plan.of(con, sequences, options.references)
        evidence = Evidence(con, plan)
    search(db, plan.searches(sequences), options.workers, "Fewer references would take less.")
    with db.reading() as con:
        evidence.look_up(con)
    terms = db.ensure(HomologyTerms(evidence, suggestion=f"{stem(sequences)}.transferred")).name
    given = Ingredients(
        list(map(Loaded, networks or _carried(db, evidence))),
        ontology=Loaded(plan.ontology),
        annotations=[Loaded(terms)],
        aliases=list(map(Loaded, aliases)),
    )
    recipe = recipe_for(db, given)
    dataset = build(db, recipe, options.replace, name=options.name, suggestion=stem(sequences))
    held_out = [] if options.no_rates else to_hold_out(evidence)
    among = [pair for name in held_out for pair in plan.searches(plan.proteomes[name], name)]
    quicker = "It is among the references, and is done once. --no-rates leaves it out."
    search(db, among, options.workers, quicker)
    db.ensure(ScoredTerms(dataset, evidence, held_out))
    db.checkpoint()
    return dataset


def make_clusters(db: Store, dataset: str, options: Transfer) -> None:
    with db.reading() as con:
        if not has_network(con, dataset):
            return
    if not latest_run(db, dataset):
        asked = NewRun(workers=options.workers)
        cluster_dataset(db, dataset, procedure_for(asked, None), asked)
