"""What is refused, or pointed out, while a dataset is built. They read its temporary tables."""

from ppidb.errors import PpidbError
from ppidb.features.datasets.options import Filters
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.records import dataset_record
from ppidb.features.inputs.records import checksum_of
from ppidb.features.names.matching import examples
from ppidb.progress import notice
from ppidb.prose import choices, some
from ppidb.store.connection import Connection

POOR_MATCH = 0.5
UNRELATED, MANY_GENES = 0.05, 100  # a source of so many genes that shares less is refused
MANY_LOST = 0.05  # of the annotations
MANY_REPEATS = 0.1  # of a screen's rows; fewer are isoforms
MOST_SOURCES = 20  # each has a bit in model_score.support


def needs_ontology(con: Connection, annotations: str) -> bool:
    return not con.rows(
        """SELECT 1 FROM gene_set WHERE annotations = $name
           UNION ALL SELECT 1 FROM group_member WHERE input = $name LIMIT 1""",
        name=annotations,
    )


def inputs(con: Connection, recipe: Recipe) -> None:
    if not recipe.ontology and any(needs_ontology(con, name) for name in recipe.all_annotations):
        raise PpidbError("GO annotations need their ontology. Give it with --ontology.")
    if copies := con.value(
        """SELECT list(input ORDER BY input) FROM input
           WHERE list_contains($all_networks::VARCHAR[] || $all_annotations::VARCHAR[], input)
           GROUP BY checksum, options HAVING count(*) > 1""",
        recipe,
    ):
        raise PpidbError(
            f"{' and '.join(copies)} are the same file, which would count as evidence twice. "
            "Give one of them."
        )
    filters = recipe.filters
    of_networks = filters.proteins, filters.contaminants, recipe.all_networks, recipe.predict_from
    if not recipe.networks and any(of_networks):
        raise PpidbError("These options need a network. Give one with --network.")
    _annotation_filters(con, recipe)
    _prediction_inputs(con, recipe)


def _annotation_filters(con: Connection, recipe: Recipe) -> None:
    filters = recipe.filters
    if filters.aspects and not recipe.ontology:
        raise PpidbError("--aspects needs --annotations, with their --ontology.")
    coded = """FROM annotation
        WHERE list_contains($all_annotations::VARCHAR[], annotations)
            AND evidence_code <> 'ND' LIMIT 1"""
    if (filters.evidence_codes or filters.exclude_evidence) and not con.rows(coded, recipe):
        raise PpidbError(
            "--evidence-codes and --exclude-evidence need annotations with evidence codes, such as "
            f"a GAF file. {recipe.annotations or 'The dataset'} has none."
        )


def _prediction_inputs(con: Connection, recipe: Recipe) -> None:
    older, current = recipe.older_annotations, recipe.annotations
    if (recipe.further_sources or older) and not current:
        raise PpidbError(
            "--predict-from, --sequences and --older-annotations need --annotations to learn from. "
            "For an organism that has none, `ppidb transfer` takes its sequences."
        )
    if len(recipe.predict_from) > MOST_SOURCES:
        raise PpidbError(f"--predict-from takes at most {MOST_SOURCES} sources.")
    if older and any(needs_ontology(con, name) for name in recipe.more_annotations):
        raise PpidbError("--older-annotations stands for one file of GO annotations, not several.")
    if older:
        newest = "SELECT newest FROM reference_span($name)"
        then, now = (con.value(newest, name=name) for name in (older, current))
        if checksum_of(con, older) == checksum_of(con, current) or (then and now and then > now):
            raise PpidbError(
                f"{older} is no older than {current}, by its references. Check the order of "
                "--annotations and --older-annotations."
            )


def row_filters(con: Connection, recipe: Recipe) -> None:
    """Refuse a filter that has nothing to act on."""
    filters = recipe.filters
    scored = con.column("SELECT network FROM source_network WHERE scored ORDER BY place")
    if (filters.min_score is not None and not scored) or set(filters.network_score) - set(scored):
        raise PpidbError(
            "A minimum score needs a network with scores. For a table, load it with "
            "`ppidb load network FILE --columns A,B,SCORE`."
        )
    if filters.min_score is not None:
        if unscored := [name for name in recipe.all_networks if name not in scored]:
            notice(f"--min-score does not apply to {choices(unscored)}: no scores.")
        if len(applied := [name for name in scored if name not in filters.network_score]) > 1:
            notice(
                f"--min-score applies to each of {choices(applied)}. --network-score NAME=VALUE "
                "applies to one."
            )
    offered = {
        "channels": """unnest(map_keys(channels)) FROM evidence
                       WHERE list_contains($all_networks, network)""",
        "methods": "unnest(called) FROM method_name",
    }
    for kind, asked in (
        ("channels", {*filters.channels}),
        ("methods", {*filters.methods, *filters.exclude_methods}),
    ):
        query = f"SELECT DISTINCT {offered[kind]} ORDER BY ALL"
        if asked and (missing := asked - set(known := con.column(query, recipe))):
            raise PpidbError(
                f"The networks have no rows with the {kind} {choices(sorted(missing))}. They have: "
                f"{choices(filter(None, known))}."
            )


def partners(con: Connection) -> None:
    """Only matching shows that a table pairs two names of one protein, such as ORF and symbol."""
    for network, n_same, n, example in con.rows(
        """SELECT network, count(*) FILTER (is_twice) AS n_same, count(*),
               min(name_a || ' and ' || name_b) FILTER (is_twice)
           FROM (SELECT network, name_a, name_b,
                   a.protein = b.protein AND name_a <> name_b AS is_twice
               FROM source_row JOIN named a ON a.name = name_a JOIN named b ON b.name = name_b
               WHERE reason IS NULL)
           GROUP BY network HAVING n_same > greatest(count(*) / 2, 3) ORDER BY network"""
    ):
        raise PpidbError(
            f"{n_same:,} of the {n:,} rows of {network} have two names of one protein, such as "
            f"{example}. A table of names is given as --aliases."
        )


def lists(con: Connection, filters: Filters) -> None:
    for name in filter(None, (filters.contaminants, filters.proteins)):
        ((found, recognised, listed),) = con.rows(
            """SELECT count(protein), count(product), count(*)
               FROM group_member JOIN linked ON name = member WHERE input = $name""",
            name=name,
        )
        if not found and not (recognised and con.value("SELECT count(product) FROM named")):
            raise PpidbError(
                f"No name in {name} matches the network, which has names like "
                f"{examples(con, 'SELECT protein FROM named')}. Give --annotations or --aliases "
                "that map one kind of name to the other, or leave the list out."
            )
        notice(f"{found:,} of the {listed:,} names in {name} are in the network.")


def interactions(con: Connection, dataset: str, filters: Filters) -> None:
    if con.rows("FROM interaction WHERE dataset = $dataset LIMIT 1", dataset=dataset):
        return
    if not con.rows("FROM source_network ANTI JOIN scoring USING (network)"):
        notice("No prey is a hit. `ppidb baits --only samples` shows whether the samples worked.")
        return
    reasons = con.rows(
        """SELECT n, reason FROM dataset_exclusion WHERE dataset = $dataset AND subject <> 'names'
           ORDER BY n DESC, reason""",
        dataset=dataset,
    )
    counts = choices(f"{n:,} {why}" for n, why in reasons)
    raise PpidbError(
        f"No interaction is left. Rows left out: {counts}. Loosen the filters. "
        + _hint(con, filters)
    )


def _hint(con: Connection, filters: Filters) -> str:
    highest = con.value(
        """SELECT max(score) FROM source_row JOIN source_network USING (network)
           HAVING bool_and(score < threshold)"""
    )
    if highest is not None:
        return f"The highest score is {highest}."
    if con.rows("FROM pair") and (filters.min_evidence > 1 or filters.min_publications):
        return "A file that names no publications or methods is one piece of evidence."
    if con.value(
        """SELECT bool_and(organism(taxon_a) <> (FROM chosen) OR organism(taxon_b) <> (FROM chosen))
           FROM evidence SEMI JOIN source_network USING (network)"""
    ):
        return "Check that the annotations are for the network's organism."
    return "See also --keep."


def names(con: Connection, dataset: str) -> None:
    if merged := con.rows(
        """SELECT alias, protein FROM protein_alias
           WHERE dataset = $dataset AND alias NOT IN (SELECT label FROM bait_reading)
           ORDER BY ALL""",
        dataset=dataset,
    ):
        notice(
            f"{len(merged):,} names were merged with another of the same protein, such as "
            f"{merged[0][0]} with {merged[0][1]}; see protein_alias."
        )
    for name, degree in con.rows(
        """SELECT protein, degree FROM protein
           WHERE dataset = $dataset AND protein IN ('NA', 'nan') AND product IS NULL""",
        dataset=dataset,
    ):
        notice(
            f"{name} is taken as a protein, with {degree:,} partners. If it stands for a missing "
            "name, delete those rows."
        )


def screens(con: Connection, dataset: str) -> None:
    ((n_rows, n_kept),) = con.rows(
        """SELECT count(*), (SELECT count(*) FROM pull_down WHERE dataset = $dataset)
           FROM screen_line JOIN screened ON name = prey
           WHERE is_screen AND protein IN (SELECT prey FROM pull_down WHERE dataset = $dataset)""",
        dataset=dataset,
    )
    if n_rows - n_kept > MANY_REPEATS * n_rows:
        notice(
            f"{n_rows - n_kept:,} of {n_rows:,} rows repeat a bait, condition and prey, and only "
            "the best of each is kept. If they are replicates, score them first, as SAINT does. If "
            "they are conditions, load them with --columns condition=COLUMN."
        )
    spelt = "DISTINCT label || coalesce(' in ' || condition, '')"
    if added := con.column(f"SELECT {spelt} FROM purification WHERE NOT has_rows ORDER BY 1"):
        notice(f"By the table of baits, these were run and caught nothing: {some(added)}.")
    if absent := con.column(
        f"""SELECT {spelt} FROM listed_row own WHERE was_run IS NOT FALSE AND NOT EXISTS (
                FROM purification WHERE label = own.label AND (
                    was_run IS NULL OR lower(spelt) = lower(coalesce(own.condition, spelt))))
            ORDER BY 1"""
    ):
        notice(
            f"These baits have no row in the screen, and count as never run: {some(absent)}. For "
            'one that caught nothing, give its table a column "run" that says yes, and one of the '
            "screen's conditions."
        )


def annotations(con: Connection, dataset: str) -> None:
    found = dataset_record(con, dataset)
    if found.n_matched < POOR_MATCH * found.n_proteins:
        unmatched = examples(con, "SELECT protein FROM member WHERE product IS NULL")
        known = examples(
            con,
            """SELECT product || coalesce(' (' || symbol || ')', '')
               FROM product_symbols($dataset)""",
            dataset=dataset,
        )
        advice = (
            f"The network has names like {unmatched}; the annotations have {known}. Check that "
            "both are for one organism, or give --aliases, a table that maps one kind of name to "
            "the other."
        )
        if not found.n_matched:
            raise PpidbError(f"No protein matches the annotations. {advice}")
        notice(
            f"Only {found.n_matched:,} of {found.n_proteins:,} proteins match the annotations. "
            f"{advice}"
        )
    fates = con.rows(
        "SELECT coalesce(reason, 'kept'), count(*) FROM judged GROUP BY 1 ORDER BY 2 DESC"
    )
    if unknown := dict(fates).get("unknown evidence"):
        notice(
            f"{unknown:,} annotations are left out, as the evidence filter cannot tell their code. "
            "For ECO ids, give ECO's mapping with --vocabulary; `ppidb fetch --eco` downloads it."
        )
    if not found.n_annotated:
        raise PpidbError(
            f"No annotation is left. Left out: {choices(f'{n:,} {why}' for why, n in fates)}. "
            "Check that the ontology is GO in full, and loosen the filters."
        )
    lost = con.value("SELECT count(*) FROM lost_annotation WHERE dataset = $dataset", found)
    if lost > MANY_LOST * (total := sum(n for _, n in fates)):
        notice(
            f"{lost:,} of {total:,} annotations name obsolete or unknown terms; see "
            "lost_annotation. An ontology of the annotations' own date loses fewer."
        )


def sources(con: Connection, dataset: str, recipe: Recipe) -> None:
    """A source whose names fit no other's would count every gene twice, or give no term."""
    for source, n_known, n in con.rows(
        """SELECT annotations, count(*) FILTER (NOT is_new), count(*) FROM joined_product
           WHERE dataset = $dataset AND annotations <> $annotations GROUP BY ALL ORDER BY ALL""",
        recipe,
        dataset=dataset,
    ):
        own = "FROM joined_product WHERE dataset = $dataset AND annotations = $source"
        named = {"dataset": dataset, "source": source}
        in_network = f"{own} AND is_new AND gene IN (SELECT product FROM member) LIMIT 1"
        if n_known >= POOR_MATCH * n or (recipe.networks and con.rows(in_network, **named)):
            continue
        theirs = "SELECT coalesce(symbol, product) FROM product WHERE annotations = $annotations"
        problem = (
            f"Only {n_known:,} of the {n:,} genes in {source} are in the other annotations. It has "
            f"names like {examples(con, f'SELECT product {own} AND is_new', **named)}; "
            f"{recipe.annotations} has {examples(con, theirs, annotations=recipe.annotations)}. "
            "Check that both are for one organism, or give --aliases."
        )
        if n_known < UNRELATED * n and n >= MANY_GENES:
            raise PpidbError(problem)
        notice(problem)
