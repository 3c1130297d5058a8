"""What a database holds: listing, describing, querying and dropping."""

from collections.abc import Mapping
from typing import Any

import duckdb
import pandas as pd

from ppidb.api.clustering import Tables
from ppidb.errors import PpidbError
from ppidb.jobs import matching
from ppidb.options import one_of
from ppidb.store import catalog
from ppidb.store.connection import Connection, Location, reading, writing

OBJECT_KINDS = ("input", "dataset", "run")

LISTINGS = {
    "inputs": """SELECT input, input.kind, format, release, n_loaded, n_rejected
                 FROM input JOIN catalog ON catalog.kind = 'input' AND name = input
                 ORDER BY position""",
    "datasets": """SELECT dataset, networks, annotations, n_proteins, n_interactions, n_annotated
                   FROM dataset JOIN dataset_summary USING (dataset) ORDER BY dataset""",
    "runs": """SELECT run, dataset, algorithm, graph, n_clusters, largest, created_at
               FROM run JOIN run_size USING (run) JOIN catalog ON kind = 'run' AND name = run
               ORDER BY position""",
    "omics": """SELECT table_name AS "table", estimated_size AS n_rows, column_count AS n_columns
                FROM duckdb_tables() WHERE schema_name = 'omics' ORDER BY 1""",
}
DETAILS = {
    "input": {
        "input": """SELECT input.*, ppidb_version, created_at FROM input
                    JOIN catalog ON catalog.kind = 'input' AND name = input WHERE input = $name""",
        "reasons": """SELECT reason, count(*) AS n FROM rejected_row WHERE input = $name
                      GROUP BY reason ORDER BY n DESC""",
        "rejected": "SELECT line, reason, text FROM rejected_row WHERE input = $name ORDER BY line",
    },
    "dataset": {
        "dataset": "FROM dataset WHERE dataset = $name",
        "network": "SELECT * EXCLUDE (dataset) FROM network_statistics WHERE dataset = $name",
        "left_out": """SELECT subject, reason, n FROM dataset_exclusion WHERE dataset = $name
                       ORDER BY subject, n DESC""",
        "matching": """SELECT matched_by, count(*) AS n FROM name_match WHERE dataset = $name
                       GROUP BY ALL ORDER BY n DESC""",
        "hubs": """SELECT protein, symbol, degree, clustering_coefficient FROM protein_statistics
                   WHERE dataset = $name AND is_hub ORDER BY degree DESC, protein""",
        "graphs": """SELECT * EXCLUDE (dataset) FROM graph_summary WHERE dataset = $name
                     ORDER BY graph""",
        "names": """SELECT * EXCLUDE (dataset) FROM name_match WHERE dataset = $name
                    ORDER BY product IS NOT NULL, name = protein, matched_by, name""",
    },
    "run": {
        "run": """SELECT run.*, created_at FROM run JOIN catalog ON kind = 'run' AND name = run
                  WHERE run = $name""",
        "summary": """SELECT * EXCLUDE (run, dataset, algorithm, graph) FROM run_summary
                      WHERE run = $name""",
        "enrichment": "SELECT * EXCLUDE (run) FROM enrichment_setting WHERE run = $name",
        "evaluation": "SELECT * EXCLUDE (run) FROM evaluation WHERE run = $name ORDER BY aupr DESC",
    },
}
EXPLANATION = """
    SELECT $dataset AS dataset, name, protein, product, matched_by, CASE
        WHEN matched_by = 'ambiguous'
            THEN 'it fits several products equally well: ' || array_to_string(candidates, ', ')
        WHEN matched_by = 'alias'
            THEN 'an alias table or the network gives it the name ' || matched_name || ', which '
            || product || ' has'
        WHEN product IS NOT NULL THEN matched_name || ' is ' || CASE matched_by WHEN 'synonym'
            THEN 'a ' ELSE 'the ' END || matched_by || ' of ' || product
        WHEN $annotations IS NULL THEN 'the dataset has no annotations'
        ELSE 'it is no annotated product''s identifier, symbol, synonym or alias'
    END || CASE WHEN protein IS NULL THEN '; it is not in this dataset' ELSE '' END AS explanation
    FROM linked"""


def contents(db: Location) -> Tables:
    """The database's `inputs`, `datasets`, `runs` and `omics` tables. This is `ppidb list`."""
    with reading(db) as con:
        return {name: con.frame(query) for name, query in LISTINGS.items()}


def _objects_named(con: Connection, name: str, kind: str | None) -> list[catalog.Key]:
    kinds = OBJECT_KINDS if kind is None else [one_of("kind", kind, OBJECT_KINDS)]
    return [(kind, name) for kind in kinds if name in catalog.names(con, kind)]


def _one_object(con: Connection, name: str, kind: str | None) -> catalog.Key:
    found = _objects_named(con, name, kind)
    if not found:
        raise PpidbError(
            f"There is no {kind or 'input, dataset or run'} named {name!r}. `ppidb list` "
            "shows what there is."
        )
    if len(found) > 1:
        raise PpidbError(f"{name!r} names {catalog.describe(found)}. Choose with --kind.")
    return found[0]


def show(db: Location, name: str | None = None, *, kind: str | None = None) -> Tables:
    """Describe an input, a dataset or a run, by default the latest; or explain a protein's name."""
    with reading(db) as con:
        if name is None:
            kind = one_of("kind", kind or "run", OBJECT_KINDS)
            name = catalog.find(con, kind, None)
        if kind == "protein" or (kind is None and not _objects_named(con, name, None)):
            return _explain(con, name)
        kind, name = _one_object(con, name, kind)
        return {title: con.frame(query, name=name) for title, query in DETAILS[kind].items()}


def _explain(con: Connection, name: str) -> Tables:
    """How a name matches in each dataset, and the protein's clusters, terms and partners."""
    queries = {
        "name": EXPLANATION,
        "clusters": """SELECT run, cluster, size FROM cluster_member JOIN run USING (run)
                       JOIN cluster USING (run, cluster)
                       WHERE dataset = $dataset AND protein = (SELECT protein FROM linked)
                       ORDER BY ALL""",
        "terms": """SELECT dataset, term, term_name, aspect FROM protein_term
                    JOIN term_frequency USING (dataset, term)
                    WHERE dataset = $dataset AND direct AND protein = (SELECT protein FROM linked)
                    ORDER BY n_proteins, term""",
        "partners": """SELECT dataset, partner, symbol, weight
                       FROM neighbour
                       JOIN (SELECT dataset, protein AS partner,
                           symbol FROM protein) USING (dataset, partner)
                       WHERE dataset = $dataset AND protein = (SELECT protein FROM linked)
                       ORDER BY weight DESC, partner""",
    }
    found: dict[str, list[pd.DataFrame]] = {title: [] for title in queries}
    recognised = bool(con.rows("FROM evidence WHERE $name IN (name_a, name_b) LIMIT 1", name=name))
    for dataset in catalog.names(con, "dataset"):
        matching.link_names(con, dataset, "SELECT $name", name=name)
        recognised |= bool(
            con.rows("FROM linked WHERE protein IS NOT NULL OR matched_by <> 'unmatched'")
        )
        for title, query in queries.items():
            found[title].append(con.frame(query, **matching.recipe_of(con, dataset)))
    if not recognised or not found["name"]:
        raise PpidbError(
            f"{name!r} is no input, dataset or run, and no dataset knows a protein of that "
            "name. `ppidb list` shows what there is."
        )
    return {title: pd.concat(frames, ignore_index=True) for title, frames in found.items()}


def drop(
    db: Location, name: str, *, kind: str | None = None, cascade: bool = False
) -> list[tuple[str, str]]:
    """Delete an input, dataset or run, and return the kind and name of each thing deleted.

    Whatever was made from it has to go too, which takes `cascade`.
    """
    with writing(db) as con:
        key = _one_object(con, name, kind)
        if not cascade and (made := catalog.dependents(con, key)):
            raise PpidbError(
                f"From the {key[0]} {name} were made: {catalog.describe(made)}. Add "
                "--cascade to drop them too."
            )
        return catalog.drop(con, key)


def sql(
    db: Location, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
) -> pd.DataFrame:
    """Run SQL and return the last statement's result. `$name` stands for a parameter.

    The database is opened read-only unless `write` is set, to make tables in the schema `omics`.
    """
    with writing(db) if write else reading(db) as con:
        try:
            if not con.raw.extract_statements(query):
                raise PpidbError("The query is empty. Try: SELECT * FROM run_summary")
            return con.frame(query, **parameters or {})
        except KeyError as error:
            raise PpidbError(
                f"The query has a parameter, ${error.args[0]}, with no value."
            ) from None
        except duckdb.Error as error:
            remedy = (
                " Add --write to change the database." if "read-only mode" in str(error) else ""
            )
            raise PpidbError(f"{error}{remedy}") from None
