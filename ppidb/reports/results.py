"""A run's results, as the tables that the report and the exports share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
import pyarrow as pa

from ppidb.errors import PpidbError
from ppidb.jobs.predictions import LIKELY, PER_PROTEIN, POSSIBLE, shortlist
from ppidb.store import schema
from ppidb.store.catalog import quoted
from ppidb.store.connection import Connection

TABLES = {
    "clusters": "Each cluster of two or more, with its label, leading terms and members.",
    "members": "Each protein and its cluster. A protein in several clusters has several rows.",
    "enrichment": (
        "Each significant term of each cluster. top_rank marks the few that are not redundant."
    ),
    "predictions": (
        "Each protein's most specific new terms. share_right is how often such scores proved "
        "right for hidden proteins."
    ),
    "accuracy": (
        "How well each method predicts hidden annotations: overall, and by aspect, degree and fold."
    ),
    "complexes": "The known complex that each cluster overlaps most.",
    "robustness": (
        "How well each cluster holds under each condition of `ppidb perturb`, from 0 to 1."
    ),
    "unmatched": "Names in the network that match no annotated gene product, or several.",
}
CIRCULAR_ENRICHMENT = (
    "Each cluster's leading terms. They describe it and are not tests, because the graph was built "
    "from annotations."
)

# {name} is the column by which a term's carriers are listed.
ENRICHMENT = """
    WITH listed AS MATERIALIZED (
        FROM (FROM enrichment WHERE run = $run)
        LEFT JOIN (SELECT cluster, term, rank AS top_rank FROM cluster_top_term WHERE run = $run)
            USING (cluster, term)
        WHERE significant OR top_rank IS NOT NULL)
    SELECT cluster, term, term_name, aspect, top_rank, hits, cluster_size, term_size,
           background_size, fold_enrichment, p, log10_p, q, q_cluster, p_fwer, proteins
    FROM listed JOIN (
        SELECT cluster, term, list({name} ORDER BY {name}) AS proteins
        FROM (FROM cluster_member JOIN background_term USING (run, protein) WHERE run = $run)
        SEMI JOIN listed USING (cluster, term)
        GROUP BY cluster, term) USING (cluster, term)
    ORDER BY cluster, round(log10_p, 8), top_rank, term"""

QUERIES = {
    "clusters": """
        SELECT cluster, size, label, term, hits, q, log10_p, terms, status AS complex_status,
               complex_name, stability, source_name, members
        FROM (FROM cluster_label WHERE run = $run AND size > 1)
        JOIN (SELECT cluster, source_name FROM cluster WHERE run = $run) USING (cluster)
        LEFT JOIN (SELECT cluster, status, complex_name FROM cluster_complex
                   WHERE run = $run AND complexes = $complexes) USING (cluster)
        ORDER BY cluster""",
    "members": """
        SELECT protein, cluster, symbol, size, label
        FROM (FROM cluster_member WHERE run = $run)
        JOIN (SELECT cluster, size, label FROM cluster_label WHERE run = $run) USING (cluster)
        ORDER BY cluster, protein""",
    "enrichment": ENRICHMENT.format(name="symbol"),
    "robustness": """
        SELECT * EXCLUDE (run) FROM cluster_stability WHERE run = $run
        ORDER BY cluster, condition""",
    "accuracy": """
        SELECT test, split, stratum, method, n_queries, aupr, fmax, smin, auc, auc_omega, coverage
        FROM accuracy WHERE run = $run
        ORDER BY test <> 'folds', test, split,
                 try_cast(regexp_extract(stratum, '[0-9]+') AS INTEGER), stratum,
                 aupr DESC, method""",
    "complexes": """
        SELECT * EXCLUDE (run) FROM cluster_complex WHERE run = $run ORDER BY complexes, cluster""",
    "unmatched": """
        SELECT name, protein, matched_by AS reason, candidates
        FROM name_match JOIN dataset USING (dataset)
        WHERE dataset = $dataset AND product IS NULL AND annotations IS NOT NULL
        ORDER BY name""",
}


@dataclass
class Results:
    """One run, read through an open connection."""

    con: Connection
    run: dict[str, Any]
    chosen_complexes: str | None = None

    @cached_property
    def dataset(self) -> dict[str, Any]:
        return self.con.record(
            "FROM dataset JOIN dataset_summary USING (dataset) WHERE dataset = $dataset", **self.run
        )

    @cached_property
    def complexes(self) -> str | None:
        """The set that was chosen; else the latest, of those compared with the run if any are."""
        return self.chosen_complexes or self.con.value(
            """SELECT name FROM catalog
               WHERE kind = 'input'
                   AND name IN (SELECT complexes FROM complex_protein WHERE dataset = $dataset)
               ORDER BY name IN (SELECT complexes FROM complex_pairing WHERE run = $run) DESC,
                   position DESC""",
            **self.run,
        )

    @cached_property
    def predictor(self) -> str | None:
        """The calibrated model once it is fitted, else the cluster's vote; None without terms."""
        if not self.dataset["n_informative"]:
            return None
        fitted = self.con.rows("FROM model_fit WHERE dataset = $dataset AND folds = 1", **self.run)
        return "calibrated" if fitted else "frequency"

    @cached_property
    def inputs(self) -> list[dict[str, Any]]:
        """Every file behind the run, and behind the runs that it was carried from."""
        return self.con.records(
            """WITH RECURSIVE made(kind, name) AS (
                   SELECT 'run', $run
                   UNION SELECT 'dataset', test FROM evaluation_stratum WHERE run = $run
                   UNION SELECT source_kind, source FROM dependency JOIN made USING (kind, name))
               FROM input
               WHERE input IN (SELECT name FROM made WHERE made.kind = 'input')
                   OR input = $complexes
                   OR kind = 'proteins' AND input IN (
                       SELECT background FROM enrichment_setting
                       WHERE run = $run AND background NOT IN ('all', 'annotated'))
               ORDER BY list_position(['network', 'ontology', 'annotations', 'aliases'], kind),
                   kind, input""",
            **self.parameters,
        )

    @property
    def simulated(self) -> bool:
        return any(row["release"] == "simulated" for row in self.inputs)

    @property
    def parameters(self) -> dict[str, Any]:
        return self.run | {"complexes": self.complexes}

    def records(self, sql: str, /, **more: Any) -> list[dict[str, Any]]:
        """A query's rows. It may name $run, $dataset and $complexes."""
        return self.con.records(sql, **self.parameters, **more)

    def description(self, table: str) -> str:
        if table == "enrichment" and self.run["uses_annotations"]:
            return CIRCULAR_ENRICHMENT
        return TABLES.get(table, f"The rows of the view {table} for this run.")

    def table_named(self, given: str) -> str:
        """Check a choice among TABLES and the views with a run or a dataset column."""
        names = sorted({*TABLES, *self._owners})
        for name in names:
            if name.lower() == given.lower():
                return name
        views = ", ".join(name for name in names if name not in TABLES)
        raise PpidbError(
            f"There is no table {given!r} to export. Choose from {', '.join(TABLES)}; or a view "
            f"with a run or dataset column: {views}."
        )

    def table(self, name: str) -> pa.Table:
        if name == "predictions":
            return self._predictions()
        if name in QUERIES:
            return self.con.execute(QUERIES[name], **self.parameters).to_arrow_table()
        relation, owner = schema.relations().get(name), self._owners[name]
        order = ", ".join(map(quoted, relation.key)) if relation else "ALL"
        query = f"FROM main.{quoted(name)} WHERE {owner} = ${owner} ORDER BY {order}"
        return self.con.execute(query, **self.run).to_arrow_table()

    @cached_property
    def _owners(self) -> dict[str, str]:
        """For each view or table, the column that ties its rows to the run."""
        return dict(
            self.con.rows(
                """SELECT table_name, max(column_name) FROM duckdb_columns()
                   WHERE database_name = current_database() AND schema_name = 'main'
                       AND column_name IN ('run', 'dataset')
                   GROUP BY table_name"""
            )
        )

    def _predictions(self) -> pa.Table:
        """What `ppidb predict` lists, and for proteins of unknown function `predict --unknown`."""
        asked = (self.con, self.run, self.predictor or "frequency")
        further = shortlist(*asked, LIKELY, PER_PROTEIN)
        unknown = shortlist(*asked, POSSIBLE, PER_PROTEIN, unknown=True)
        further = further[~further["protein"].isin(unknown["protein"])]
        found = pd.concat(
            [further.assign(unknown_function=False), unknown.assign(unknown_function=True)]
        )
        found = found.assign(method=self.predictor).sort_values(
            ["score", "protein", "term"], ascending=[False, True, True]
        )
        table = pa.Table.from_pandas(found, preserve_index=False).replace_schema_metadata()
        for name in ("partners", "publications"):  # lists that are all empty have no type
            column = table[name].cast(pa.list_(pa.string()))
            table = table.set_column(table.column_names.index(name), name, column)
        return table
