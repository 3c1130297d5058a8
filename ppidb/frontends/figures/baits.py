"""A bait with its prey around it, and a whole screen."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ppidb.errors import PpidbError
from ppidb.frontends.figures import rings
from ppidb.frontends.figures.canvas import FAINT
from ppidb.frontends.figures.dots import with_abundance
from ppidb.frontends.figures.flowers import Spoke, flowers
from ppidb.frontends.network import GREY, PALETTE
from ppidb.store.connection import Connection
from ppidb.store.definitions import default
from ppidb.store.rows import Rows

PREY_IN_A_RING, MOST_GROUPS = 70, 8
SPOKES: dict[str, tuple[str, dict[str, Any]]] = {  # by novelty
    "": ("Pulled down", {"color": "#9aa4b0", "linestyle": "-"}),
    "unmatched": ("Not matched to the reference", {"color": FAINT, "linestyle": ":"}),
    "undecided": ("Undecided", {"color": "#7d8896", "linestyle": "-."}),
    "known": ("Known", {"color": "#7d8896", "linestyle": (0, (3, 1.5))}),
    "new": ("New to the reference", {"color": "#d55e00", "linestyle": "-"}),
}
CONDITION_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#222222", "#d55e00", "#8a63c9")


def _leading(con: Connection, dataset: str) -> Rows:
    """Every bait's leading complexes, then its terms. Testing one bait takes as long as all."""
    query = """SELECT bait, condition, name, prey FROM (
                   SELECT *, short_complex_name(complex_name) AS name, 0 AS place
                   FROM baits_complexes($dataset) WHERE shared >= 3 OR shared = full_size
                   UNION ALL BY NAME
                   SELECT *, term_name AS name FROM baits_terms($dataset))
               WHERE is_leading AND q < 0.05
               ORDER BY place, p, name"""
    return con.cached(("leading of baits", dataset), lambda: con.result(query, dataset=dataset))


def _groups(findings: Rows, prey: Sequence[str]) -> dict[str, list[str]]:
    """Each prey goes with the first of its bait's leading complexes or terms that holds it."""
    groups, left = {}, list(prey)
    for name, members in zip(findings["name"], findings["prey"], strict=True):
        found = [symbol for symbol in left if symbol in members]
        if name not in groups and 2 * len(found) > max(len(set(members) & set(prey)), 2):
            groups[name], left = found, [symbol for symbol in left if symbol not in found]
    return dict(list(groups.items())[:MOST_GROUPS])


def chords(con: Connection, dataset: str, place: dict[str, Any]) -> Any:
    """The ends of the interactions among some proteins."""
    pairs = con.rows(
        """SELECT protein_a, protein_b FROM interaction
           WHERE dataset = $dataset AND list_has_all($names, [protein_a, protein_b])
           ORDER BY ALL""",
        dataset=dataset,
        names=list(place),
    )
    return np.array([(place[a], place[b]) for a, b in pairs])


def bait_network(
    con: Connection, dataset: str, bait: str, condition: str, top: int | None = None
) -> Figure:
    own = {"dataset": dataset, "bait": bait, "condition": condition}
    query = "FROM baits_prey($dataset) WHERE bait = $bait AND condition = $condition"
    everything, measure = with_abundance(con.result(query, **own))
    prey = everything.sorted(lambda row: -row["abundance"]).head(top or PREY_IN_A_RING)
    findings = _leading(con, dataset).where("bait", bait.__eq__)
    groups = _groups(findings.where("condition", condition.__eq__), prey["prey_symbol"])
    number = {symbol: i for i, members in enumerate(groups.values()) for symbol in members}
    prey = prey.assign(group=(number.get(symbol, len(groups)) for symbol in prey["prey_symbol"]))
    prey = prey.sorted(lambda row: row["group"])
    shown = f"the {len(prey):,} most abundant of " if len(prey) < len(everything) else ""
    where = f" in {condition}" if condition != default("condition") else ""
    title = f"{bait}{where}: {shown}{len(everything):,} prey"
    figure, axes, points = rings.wheel(prey["prey_symbol"], bait, title)

    spokes = np.stack([points * 0, points], axis=1)
    novelty = np.array([given or "" for given in prey["novelty"]])
    keys = []
    for own_novelty, (label, style) in SPOKES.items():
        keys += rings.lines(axes, spokes[novelty == own_novelty], label, linewidth=0.7, **style)
    between = chords(con, dataset, dict(zip(prey["prey"], points, strict=True)))
    keys += rings.lines(axes, between, "Between prey", **rings.CHORD)
    colours = [*PALETTE[: len(groups)], GREY]
    most = max(prey["abundance"])
    areas = 15 + 110 * (np.array(prey["abundance"]) / (most or 1))
    axes.scatter(points[:, 0], points[:, 1], areas, [colours[i] for i in prey["group"]], zorder=2)
    keys += map(rings.dot_key, groups, colours)
    if measure:
        keys.append(rings.dot_key(f"{measure} of {most:.3g}", GREY, ms=125**0.5))
    rings.legend(axes, keys)
    return figure


def _where(conditions: Sequence[str], run_in: set[str]) -> str:
    """Absence says something only where the bait was run."""
    if len(run_in) == 1:
        return f"In {conditions[0]}, the bait's only condition"
    if len(conditions) == len(run_in):
        return "In all of the bait's conditions"
    return f"Passes only in {' and '.join(conditions)}"


def screen_network(
    con: Connection,
    dataset: str,
    baits: Sequence[str] = (),
    condition: str | None = None,
    top: int | None = None,
) -> Figure:
    chosen = """dataset = $dataset AND condition = coalesce($own, condition)
                AND coalesce(list_contains($baits::VARCHAR[], bait), true)"""
    given = {"dataset": dataset, "own": condition, "baits": list(baits) or None}
    run = con.result(f"SELECT DISTINCT bait, protein, condition FROM bait WHERE {chosen}", **given)
    pairs, _ = with_abundance(
        con.result(
            f"""SELECT bait, prey, min(prey_symbol) AS symbol, min(novelty) AS novelty,
                    list(condition ORDER BY condition) AS conditions, max(score) AS score,
                    max(spectral_count) AS spectral_count, max(fold_change) AS fold_change
                FROM bait_prey WHERE {chosen} GROUP BY bait, prey ORDER BY bait, prey""",
            **given,
        )
    )
    if not pairs:
        raise PpidbError("No prey of these baits passes the filters, so there is nothing to draw.")
    run_in = {bait: set(own["condition"]) for bait, own in run.groups("bait").items()}
    wheres = [_where(row["conditions"], run_in[row["bait"]]) for row in pairs]
    styles: dict[str, dict[str, Any]] = {}
    if has_conditions := len(set(run["condition"])) > 1:
        commonest = [where for where, _ in Counter(wheres).most_common(len(CONDITION_COLOURS))]
        wheres = [where if where in commonest else "In other conditions" for where in wheres]
        for where, colour in zip(sorted(commonest), cycle(CONDITION_COLOURS), strict=False):
            styles[where] = {"color": colour}
        styles["In other conditions"] = {"color": GREY}
    for novelty, (label, style) in SPOKES.items():
        if novelty or not has_conditions:
            styles[label] = {"linestyle": style["linestyle"]} if has_conditions else style
    as_bait = {row["protein"]: row["bait"] for row in run.sorted(lambda row: row["bait"])}
    spokes = [
        Spoke(
            row["bait"],
            row["prey"],
            row["symbol"],
            row["abundance"],
            tuple(kind for kind in (where, SPOKES[row["novelty"] or ""][0]) if kind in styles),
            as_bait.get(row["prey"]),
        )
        for row, where in zip(pairs, wheres, strict=True)
    ]
    findings = _leading(con, dataset).where("condition", lambda own: condition in (None, own))
    return flowers(
        spokes,
        styles,
        f"{dataset}{f' in {condition}' * bool(condition)}",
        top,
        lambda bait, prey: _groups(findings.where("bait", bait.__eq__), prey),
    )
