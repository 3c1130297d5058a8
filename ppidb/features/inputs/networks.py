"""What only the whole of a network's file shows about its columns."""

from ppidb.progress import notice
from ppidb.prose import choices
from ppidb.reading.source import Source
from ppidb.store.connection import Connection


def check_network(con: Connection, name: str, source: Source) -> None:
    if source.format.name == "sif":
        _check_lone_names(con, name)
    if source.parameters.get("score"):
        _check_scores(con, name, source)
    if unknown := con.column(
        "SELECT type FROM typed WHERE kind IS NULL ORDER BY n DESC, 1 LIMIT 8"
    ):
        notice(
            f"{name}: these types are unknown to ppidb, and count as physical: {choices(unknown)}."
        )


def _check_lone_names(con: Connection, name: str) -> None:
    """In SIF a line with one name is a node, and so cannot be told from a title."""
    lone = con.column(
        "SELECT name_a FROM evidence WHERE network = $name AND name_b IS NULL ORDER BY line",
        name=name,
    )
    if lone:
        notice(f"{name}: {len(lone):,} lines are proteins without a partner, first {lone[0]!r}.")


def _check_scores(con: Connection, name: str, source: Source) -> None:
    """A column of flags or of p-values is no score, unless the user has said that it is."""
    column, told_by = source.parameters["score"], source.parameters["score_from"]
    ((n_scored, n_missing, are_flags, are_p_values),) = con.rows(
        """SELECT
               count(score), count(name_b) - count(score), bool_and(score IN (0, 1)),
               min(score) >= 0 AND max(score) <= 1 AND (
                   quantile_disc(score, 0.9) > 1e4 * quantile_disc(nullif(score, 0), 0.25)
                       AND median(score) <= 0.05
                   OR $is_unheaded AND max(score) <= 0.05 AND max(score) > 20 * min(score))
           FROM evidence WHERE network = $name""",
        name=name,
        is_unheaded=told_by == "place",
    )
    if (are_flags and told_by == "place") or (are_p_values and not are_flags and told_by != "user"):
        con.execute("UPDATE evidence SET score = NULL WHERE network = $name", name=name)
        holds = "only 0 and 1" if are_flags else "what look like p-values"
        cut = (
            ""
            if are_flags
            else f"To keep the rows up to --max-fdr: --columns score=none,fdr={column}. "
        )
        notice(
            f"{name}: column {column} holds {holds}, so it is not used as a score, and every row "
            f"is an interaction. {cut}If higher is better: --columns score={column}."
        )
        return
    if told_by == "place":
        notice(
            f"{name}: column {column} has no name; it is read as a score, higher being "
            "better. To ignore it, load with --columns 1,2."
        )
    elif are_flags and source.format.name == "table":
        notice(f"{name}: every score is 0 or 1. Datasets leave out the rows with 0.")
    if n_scored and n_missing:
        notice(
            f"{name}: {n_missing:,} rows have no score. Datasets give them the file's "
            "median, or drop them under --min-score."
        )
