"""The sentences on a dataset's network and annotations."""

from collections.abc import Iterator

from ppidb.features.datasets import transferred
from ppidb.features.datasets.options import STRING_SCORE
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.records import DatasetRecord, Transferred, dataset_record, has_baits
from ppidb.features.inputs.methods import named
from ppidb.features.inputs.records import input_records
from ppidb.prose import counted, listed
from ppidb.store.connection import Connection

GO_PAPERS = "Ashburner et al. 2000; Gene Ontology Consortium 2026"


def sentences(con: Connection, dataset: str) -> Iterator[str]:
    data, recipe = dataset_record(con, dataset), Recipe.of(con, dataset)
    if remark := Transferred.of(con, dataset).remark:
        yield remark
    if recipe.networks:
        yield from _network(con, data, recipe)
    if recipe.aliases:
        yield f"Names were resolved with the help of {named(con, *recipe.aliases)}."
    if recipe.annotations:
        yield from _annotations(con, data, recipe)


def _requirements(con: Connection, data: DatasetRecord, recipe: Recipe) -> Iterator[str]:
    filters, inputs = recipe.filters, input_records(con)
    for network in (inputs[name] for name in sorted(recipe.all_networks)):
        if (score := filters.network_score.get(network.input)) is not None:
            yield f"a score of at least {score:g} in {network.file_name}"
        elif network.format == "string" and filters.min_score is None:
            yield f"a STRING score of at least {STRING_SCORE} in {network.file_name}"
        if network.input in recipe.hit_tables:
            rule = con.value("SELECT rule FROM hit_table WHERE network = $input", network)
            yield f"a place in {network.file_name}, all of whose rows have {rule}"
        elif filters.max_fdr < 1 and con.rows(
            "FROM evidence WHERE network = $input AND fdr IS NOT NULL LIMIT 1", network
        ):
            yield f"an FDR of at most {filters.max_fdr:g} in {network.file_name}"
    if filters.min_score is not None:
        where = "the other files" if filters.network_score else "files"
        yield f"a score of at least {filters.min_score:g} in {where} that have scores"
    if filters.methods:
        yield f"detection by {listed(filters.methods, 'or')}, where a method is named"
    if filters.exclude_methods:
        yield f"a detection method other than {listed(filters.exclude_methods, 'or')}"
    if filters.min_evidence > 1:
        yield f"at least {filters.min_evidence} distinct combinations of publication and method"
    if filters.min_publications:
        yield f"at least {filters.min_publications} distinct publications"
    if data.taxon and con.rows(
        """FROM evidence
           WHERE list_contains($all_networks, network) AND coalesce(taxon_a, taxon_b) IS NOT NULL
           LIMIT 1""",
        recipe,
    ):
        in_screen = " (one, in a screen)" if has_baits(con, data.dataset) else ""
        yield f"both partners{in_screen} from NCBI taxon {data.taxon}, where the organism is stated"


def _network(con: Connection, data: DatasetRecord, recipe: Recipe) -> Iterator[str]:
    filters = recipe.filters
    scored = con.column("SELECT network FROM scorings($dataset)", data)
    if scored:
        yield "Each bait was joined to its hits."
    carried = [name for name in recipe.networks if input_records(con)[name].format == "carried"]
    yield from (transferred.carried(con, name) for name in carried)
    if read := [name for name in recipe.networks if name not in scored + carried]:
        yield f"Interactions were read from {named(con, *read)}."
    if recipe.published:
        yield f"Interactions among their proteins were added from {named(con, *recipe.published)}."
    if weights := con.rows("SELECT network, weight FROM show_merging($dataset)", data):
        yield (
            "Each network was weighted by how many of its interactions the others confirm and how "
            f"many lie in triangles: "
            f"{listed(f'{name} by {weight:.2f}' for name, weight in weights)}."
        )
    if recipe.evidence_networks:
        yield f"Evidence, but no further pairs, came from {named(con, *recipe.evidence_networks)}."
    if filters.channels:
        yield f"STRING's scores were recomputed from the channels {listed(filters.channels)}."
    if required := list(_requirements(con, data, recipe)):
        yield f"An interaction needed {'; '.join(required)}."
    if filters.keep:
        yield f"Rows marked as {listed(filters.keep, 'or')} were kept."
    if filters.contaminants:
        yield f"The proteins listed in {named(con, filters.contaminants)} were removed."
    if filters.proteins:
        partners = " and their partners" if filters.neighbours else ""
        yield f"Only the proteins listed in {named(con, filters.proteins)}{partners} were kept."
    query = "SELECT reason, n FROM show_left_out($dataset) WHERE subject = 'interaction rows'"
    dropped = dict(con.rows(query, data))
    if (n_repeats := dropped.pop("merged repeat", 0)) and len(carried) < len(recipe.networks):
        is_scored = con.rows(
            """FROM interaction_evidence JOIN input ON input = network
               WHERE dataset = $dataset AND score IS NOT NULL AND format <> 'biogrid' LIMIT 1""",
            data,
        )
        kept = ", keeping the highest score" if is_scored else ""
        yield f"Rows that repeat a pair ({n_repeats:,}) were merged{kept}."
    if dropped:
        why = listed(f"{reason} ({n:,})" for reason, n in dropped.items())
        yield f"Rows were left out for these reasons: {why}."
    if n_names := con.value("SELECT count(*) FROM protein_alias WHERE dataset = $dataset", data):
        yield f"Names of one protein were merged, which removed {counted(n_names, 'name')}."
    yield f"The network has {data.n_proteins:,} proteins and {data.n_interactions:,} interactions."


def _annotations(con: Connection, data: DatasetRecord, recipe: Recipe) -> Iterator[str]:
    filters = recipe.filters
    source = f"Annotations came from {named(con, *recipe.all_annotations)}"
    yield from transferred.homology(con, data.dataset)
    if recipe.ontology:
        is_go = con.rows(
            "FROM term_frequency WHERE dataset = $dataset AND term LIKE 'GO:%' LIMIT 1", data
        )
        ontology = f"the Gene Ontology ({GO_PAPERS}) in" if is_go else "the ontology"
        yield (
            f"{source}. Terms were propagated over the {listed(filters.relations)} relations of "
            f"{ontology} {named(con, recipe.ontology)}, leaving out annotations that deny a "
            "term (NOT) or record that nothing is known (ND)."
        )
    else:
        yield f"{source}."
    if filters.evidence_codes:
        yield f"Only the evidence codes {listed(filters.evidence_codes)} were kept."
    if filters.exclude_evidence:
        yield f"The evidence codes {listed(filters.exclude_evidence)} were left out."
    if filters.aspects:
        yield f"Only {listed(filters.aspects).replace('_', ' ')} terms were used."
    if recipe.networks:
        yield (
            f"Of the proteins, {data.n_matched:,} matched a gene product and {data.n_annotated:,} "
            "had at least one term."
        )
    else:
        yield f"They name {data.n_proteins:,} genes, of which {data.n_annotated:,} had a term."
