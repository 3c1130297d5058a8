"""The sentences on gene lists, and what their reader should know."""

from collections.abc import Iterator, Sequence

from ppidb.features.datasets.records import Transferred
from ppidb.features.inputs.methods import named
from ppidb.features.lists.records import ListRecord
from ppidb.prose import counted, listed, some
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection
from ppidb.store.definitions import default

LESS_ANNOTATED = 0.8  # of the list's share, below which a background inflates every term
CLEAR, DOUBTFUL = 0.02, 0.08  # between these, another seed could take a p across 0.05


def _has_untested_terms(con: Connection, run: str) -> bool:
    entry = catalog.entry(con, Key("run", run))
    return bool(entry and entry.version < 2 and con.rows("FROM module WHERE run = $run", run=run))


def caveats(con: Connection, lists: Sequence[ListRecord]) -> Iterator[str]:
    datasets = dict.fromkeys(found.dataset for found in lists)
    origins = dict.fromkeys(Transferred.of(con, dataset) for dataset in datasets)
    yield from (own.remark for own in origins if own.remark)
    if any(own.terms for own in origins):
        yield (
            "The genes of a family get the same terms, so a term may say only that the list has "
            "many of one family."
        )
    if plain := [found.list for found in lists if found.background is None]:
        yield (
            f"The background of {listed(plain)} is every annotated gene. Give the genes that "
            "were measured, with --background: otherwise whatever your sample expresses will "
            "look enriched."
        )
    for found in lists:
        own = "SELECT name FROM list_gene WHERE list = $list AND {} ORDER BY name"
        if found.n_left_out:
            yield (
                f"{found.list}: its terms are tested on the {found.list_size:,} of its "
                f"{counted(found.n_genes, 'gene')} that are annotated, leaving out "
                f"{found.n_left_out:,}."
            )
        if not found.background and found.list_size > found.n_annotated:
            yield (
                f"{found.list}: an earlier ppidb counted its unannotated genes, but hardly any "
                "others, which hides terms. Repeat `ppidb hits`."
            )
        if found.run and _has_untested_terms(con, found.run):
            yield (
                f"{found.list}: an earlier ppidb did not test the terms of its modules against "
                "random lists, whose modules often have such terms too. Repeat `ppidb hits`."
            )
        if unknown := con.column(own.format("product IS NULL"), found):
            yield (
                f"{found.list}: {counted(len(unknown), 'name')} matched no single annotated gene: "
                f"{some(unknown)}. "
                + ("Such names count in the list, without terms. " if not found.n_left_out else "")
                + "A table of their other names, given as --aliases, may match them."
            )
        if added := con.column(own.format("was_added"), found):
            yield (
                f"{found.list}: the background lacked {counted(found.n_added, 'gene')}, now "
                f"added to it: {some(added)}."
            )
        share = found.n_annotated / max(found.list_size, 1)
        usual = found.n_background_annotated / found.background_size
        if usual < LESS_ANNOTATED * share:
            yield (
                f"{found.list}: {share:.0%} of it is annotated, but only {usual:.0%} of the "
                "background, so every term looks enriched. Keep only the kind of gene that the "
                "list has, such as those that code for proteins."
            )


def verdict(found: ListRecord) -> str | None:
    """Whether its genes interact more than genes of their degree would."""
    if found.p is None or found.expected is None:
        return None
    extent = "more" if found.p <= CLEAR else "perhaps more"
    extent = "not significantly more" if found.p > DOUBTFUL else extent
    return (
        f"Its {counted(found.n_proteins or 0, 'gene')} in the network have "
        f"{counted(found.n_interactions or 0, 'interaction')}, {extent} than genes of their degree "
        f"would by chance ({found.expected:,.1f} expected; p = {found.p:.2g})."
        + (" Its modules may be chance too." if found.p > CLEAR else "")
    )


def sentences(con: Connection, lists: Sequence[ListRecord]) -> Iterator[str]:
    for found in lists:
        background = (
            f"in {named(con, found.background)}" if found.background else "of the annotations"
        )
        added = f", counting {found.n_added:,} of the list that were added" if found.n_added else ""
        most = f" to {found.max_term_size:,}" if found.max_term_size else " or more"
        counting = (
            f"The {found.list_size:,} that are annotated were tested against {found.against}"
            if found.counts_only_annotated
            else f"Annotated or not, they were tested against the {found.background_size:,} genes "
            f"{background}{added}"
        )
        yield (
            f"The list {found.list} ({named(con, found.input)}) has "
            f"{counted(found.n_genes, 'gene')}. {counting}. Its family of tests is the "
            f"{found.n_terms:,} terms of all sources that {found.min_term_size:,}{most} of those "
            "carry."
        )
        if found.run:
            ((shuffles, seed, n_drawn),) = con.rows(
                """SELECT permutations, seed, (SELECT count(*) FROM module_value WHERE run = $run)
                   FROM module_run JOIN run USING (run) WHERE run = $run""",
                found,
            )
            yield (
                f"The interactions among its {found.n_proteins:,} genes in the network were "
                f"compared with those in {shuffles:,} random sets of like degree, drawn from "
                f"{n_drawn:,} of the network's proteins (seed {seed})."
            )
    if lists:
        yield (
            "Terms were tested by the one-sided Fisher exact test, and called significant at a "
            f"false discovery rate (Benjamini and Hochberg 1995) below {default('fdr'):g}. Leading "
            "terms leave out those that share a lineage, or half of their genes, with a stronger "
            "one."
        )
