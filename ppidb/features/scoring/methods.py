"""The sentence on the rank test."""

from collections.abc import Iterator

from ppidb.features.omics.measure import Measure


def sentences(measure: Measure | None) -> Iterator[str]:
    if measure:
        rows = f" in {measure.rows}" if measure.rows else ""
        yield (
            f"Each cluster's values of {measure.column}{rows} were compared with those of the "
            "other measured proteins by the two-sided Mann–Whitney test, with false discovery "
            "rates over the clusters (Benjamini and Hochberg 1995)."
        )
