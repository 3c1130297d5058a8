"""What is said of candidate interactions."""

from collections.abc import Iterator

from ppidb.features.partners.step import EACH, MOST
from ppidb.store.connection import Connection

ONLY_RANKS = (
    "The score only ranks. No rate is given, since the network cannot show how many of the pairs "
    "that it lacks are real."
)


def verdict(con: Connection, dataset: str) -> str | None:
    """The result of the trial, if the dataset has been searched."""
    for trial in con.dicts("FROM candidate_trial WHERE dataset = $dataset", dataset=dataset):
        if trial["beats_chance"]:
            return (
                "In a trial, {n_found:,} of {n_hidden:,} hidden interactions scored 0 or more, "
                "where the proteins' numbers of partners alone would give {n_by_chance:,.0f}."
            ).format_map(trial)
        return (
            f"No interaction is proposed. In a trial, {trial['n_hidden']:,} hidden interactions "
            "were not found clearly more often than the proteins' numbers of partners explain."
        )
    return None


def sentences(con: Connection, dataset: str) -> Iterator[str]:
    if said := verdict(con, dataset):
        yield (
            "To propose missing interactions, a tenth of the network's edges were hidden at a "
            "time, and a perceptron learned to tell them from other absent pairs by their shared "
            "partners, paths of three steps (Kovács et al. 2019) and numbers of partners. No "
            f"annotation was used. The best {MOST:,} pairs are kept, and each protein's best "
            f"{EACH}, if they score above the level at which hidden edges were twice as common as "
            f"by chance. {said}"
        )
