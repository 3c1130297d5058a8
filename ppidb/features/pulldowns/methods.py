"""How a screen was scored, what that leaves unknown, and which samples seem to have failed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ppidb.features.inputs.methods import named
from ppidb.features.pulldowns.sample_names import plain
from ppidb.prose import counted, listed, some
from ppidb.store.connection import Connection

SHALLOW = 1 / 3
MOST_LISTED = 12  # labels, in a notice


@dataclass(frozen=True)
class Group:
    """The samples of one label and condition."""

    title: str
    is_control: bool
    samples: list[str]
    n_replicates: int
    controls: list[str] | None
    n_controls: int | None
    has_own_controls: bool | None
    n_detected: float  # in its median sample
    bait_name: str | None


@dataclass(frozen=True)
class Scoring:
    """A row of `scoring`, with its quantity."""

    network: str
    quantities: str
    design: str | None
    crapome: str | None
    are_counts: bool
    background: str
    excluded: list[str]
    measure: str | None

    @property
    def quantity(self) -> str:
        kind = "spectral counts" if self.are_counts else "intensities"
        return f"{kind} ({self.measure})" if self.measure else kind


SCORING = """FROM scoring
    JOIN (SELECT DISTINCT input AS quantities, measure FROM quantity_sample) USING (quantities)"""


def scorings(con: Connection, dataset: str) -> list[Scoring]:
    query = f"{SCORING} SEMI JOIN scorings($dataset) USING (network) ORDER BY network"
    return con.all(Scoring, query, dataset=dataset)


def _groups(con: Connection, network: str) -> tuple[list[Group], list[Group]]:
    """The baits, and the controls."""
    groups = con.all(
        Group,
        """SELECT concat(label, ' in ' || condition) AS title, is_control, controls, bait_name,
               n_controls, has_own_controls, median(n_detected) AS n_detected,
               list(sample ORDER BY replicate, sample) AS samples,
               max(replicate) AS n_replicates
           FROM scored_sample WHERE network = $network GROUP BY ALL ORDER BY title""",
        network=network,
    )
    return [own for own in groups if not own.is_control], [own for own in groups if own.is_control]


def _size(group: Group) -> str:
    runs = f" in {len(group.samples)} runs" if len(group.samples) > group.n_replicates else ""
    return counted(group.n_replicates, "replicate") + runs


def as_read(con: Connection, network: str) -> Iterator[str]:
    own = con.one(Scoring, f"{SCORING} WHERE network = $network", network=network)
    baits, controls = _groups(con, network)
    is_matched = len({tuple(bait.controls or ()) for bait in baits}) > 1
    yield f"{own.quantities} is scored as {own.quantity}, with this design:"
    sizes = {group.title: group.n_replicates for group in controls}

    def against(bait: Group) -> str:
        if not bait.controls:
            return ""
        if bait.n_controls != sum(sizes[title] for title in bait.controls):
            return f"; against the {bait.n_controls} of {some(bait.controls)} in its batch"
        return f"; against {some(bait.controls)}" * is_matched

    single = [group for group in controls if len(group.samples) == 1]
    if len(single) > 1:
        yield f"  controls {some((group.samples[0] for group in single), MOST_LISTED)}"
        controls = [group for group in controls if group not in single]
    for role, groups in (("control", controls), ("bait", baits)):
        for group in groups[:MOST_LISTED]:
            samples = some(map(plain, group.samples), 4)
            yield f"  {role} {group.title}: {_size(group)} ({samples}){against(group)}"
        if more := len(groups[MOST_LISTED:]):
            yield f"  and {more:,} more, which `ppidb baits --only samples` shows"
    if own.excluded:
        yield f"  left out: {some(own.excluded)}"


def problems(con: Connection, network: str) -> Iterator[str]:
    found = con.column(
        """SELECT sample || ' (' || problem || ')' FROM scored_sample
           WHERE network = $network AND problem IS NOT NULL ORDER BY problem = 'no bait', sample""",
        network=network,
    )
    if found:
        yield (
            f"{counted(len(found), 'sample')} may have failed or been swapped: {some(found, 8)}. "
            "All were scored as the design has them. There, correct a sample's label, or make it "
            "`exclude`."
        )


def _unknown(con: Connection, own: Scoring) -> Iterator[str]:
    baits, controls = _groups(con, own.network)
    if own.background == "other baits":
        yield (
            "The screen has no controls, so each bait was tested against the others. A prey that "
            "many baits share is missed, though it may be real."
        )
    elif own.background == "crapome":
        yield (
            f"The only controls are those of {named(con, own.crapome or '')}. Whatever sticks in "
            "this laboratory alone passes for a hit, and the FDR does not count it."
        )
    elif few := [bait.title for bait in baits if (bait.n_controls or 0) < 3]:
        yield (
            "With fewer than three controls, a prey that sticks only now and then can pass: "
            f"{some(few)}."
        )
    deepest = max((group.n_detected for group in controls), default=math.inf)
    if deeper := [bait.title for bait in baits if bait.n_detected * SHALLOW > deepest]:
        yield (
            f"The controls have under a third as many proteins as {some(deeper)}. They may have "
            "failed, or be too faint to show the background."
        )
    foreign = [bait.title for bait in baits if not bait.has_own_controls]
    if foreign and own.background != "crapome":
        yield (
            f"No control shares the condition or batch of {some(foreign)}. A hit there may only be "
            "a protein that those cells have more of."
        )
    if single := [bait.title for bait in baits if bait.n_replicates == 1]:
        yield (
            f"Without replicates, a hit may be an accident of one purification: {some(single)}. "
            "Their FDR rests on how the controls vary."
        )
    if unnamed := [bait.title for bait in baits if not bait.bait_name]:
        yield (
            f"No protein in the table is named as the bait of {some(unnamed)}, so nothing shows "
            "that it was caught. A column `gene` in the design can name it."
        )


def caveats(con: Connection, dataset: str) -> Iterator[str]:
    for own in scorings(con, dataset):
        yield from problems(con, own.network)
        yield from _unknown(con, own)


def _design(con: Connection, own: Scoring) -> str:
    baits, controls = _groups(con, own.network)
    sizes = sorted({bait.n_replicates for bait in baits})
    each = (
        counted(sizes[-1], "replicate")
        if len(sizes) == 1
        else f"{sizes[0]} to {sizes[-1]} replicates"
    )
    against = {
        "other baits": "the other baits",
        "crapome": f"the controls in {named(con, own.crapome or own.quantities)}",
    }.get(own.background) or (
        f"{counted(sum(group.n_replicates for group in controls), 'control')} "
        f"({some((group.title for group in controls), 6)})"
    )
    if len({tuple(bait.controls or ()) for bait in baits}) > 1:
        against += ", matched by condition"
    query = "SELECT count(DISTINCT batch) > 1 FROM scored_sample WHERE network = $network"
    return (
        f"From {named(con, own.quantities)}, the {own.quantity} of "
        f"{counted(len(baits), 'pull-down')} with {each} were scored "
        f"against {against}{', within batches' * con.value(query, own)}."
    )


def sentences(con: Connection, dataset: str) -> Iterator[str]:
    found = scorings(con, dataset)
    for own in found:
        yield _design(con, own)
        if own.excluded:
            yield f"These samples were excluded, or had no protein: {listed(own.excluded)}."
        if any(len(g.samples) > g.n_replicates for part in _groups(con, own.network) for g in part):
            yield f"Runs of one purification were {'summed' if own.are_counts else 'averaged'}."
        if own.crapome and own.background != "crapome":
            yield f"Prey also had to exceed their usual level in {named(con, own.crapome)}."
    if not found:
        return
    bounds = {
        "a binomial test of the counts" if own.are_counts else "the chance of values being missing"
        for own in found
    }
    yield (
        "Samples were normalised by their median ratio to the controls, and log-transformed with "
        "an offset, without imputation. Each prey was compared with its highest quarter of "
        "controls (at least three) by a one-sided moderated t-test with a trend in the variance "
        f"(Smyth 2004; Law et al. 2014). p was bounded below by {listed(sorted(bounds), 'or')}, "
        "and by the results of controls posed as a bait where there were enough. A prey had to be "
        "enriched twofold, and the false discovery rate was controlled within each bait (Benjamini "
        "and Hochberg 1995). Prey were ranked by their enrichment, weighted by their correlation "
        "with the bait protein across the other samples."
    )
