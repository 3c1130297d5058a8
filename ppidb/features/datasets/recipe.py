"""A dataset's inputs by name, with its filters: all that decides what it holds."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from ppidb.features.datasets.options import Filters, Ingredients
from ppidb.features.inputs.options import Loaded
from ppidb.options import inherit
from ppidb.store import catalog
from ppidb.store.catalog import Key
from ppidb.store.connection import Connection

LISTS = ("contaminants", "proteins")  # the filters that name an input


@dataclass(frozen=True)
class Recipe:
    networks: list[str]
    filters: Filters
    evidence_networks: list[str] = field(default_factory=list)
    ontology: str | None = None
    annotations: str | None = None  # the main ones
    aliases: list[str] = field(default_factory=list)
    predict_from: list[str] = field(default_factory=list)
    older_annotations: str | None = None
    vocabularies: list[str] = field(default_factory=list)
    baits: list[str] = field(default_factory=list)
    published: list[str] = field(default_factory=list)
    more_annotations: list[str] = field(default_factory=list)
    hit_tables: list[str] = field(default_factory=list)  # networks that --max-fdr does not cut
    sequences: str | None = None

    @classmethod
    def stored(cls, options: dict[str, Any]) -> Self:
        """From the catalog, whose entry may be older than some of the filters."""
        defaults = Filters().values()
        filters = Filters(**{name: options.get(name, defaults[name]) for name in defaults})
        inputs = {entry.name: options[entry.name] for entry in fields(cls) if entry.name in options}
        return cls(**inputs, filters=filters)

    @classmethod
    def of(cls, con: Connection, dataset: str) -> Self:
        (entry,) = catalog.entries(con, "dataset", dataset)
        return cls.stored(entry.options)

    def options(self) -> dict[str, Any]:
        return {n: v for n, v in vars(self).items() if n != "filters"} | self.filters.values()

    @property
    def edge_networks(self) -> list[str]:
        return self.networks + self.published

    @property
    def all_networks(self) -> list[str]:
        """Those that give edges first."""
        return self.edge_networks + self.evidence_networks

    @property
    def all_annotations(self) -> list[str]:
        return [self.annotations, *self.more_annotations] if self.annotations else []

    @property
    def further_sources(self) -> list[str]:
        """All that only prediction uses."""
        return [*self.predict_from, self.sequences] if self.sequences else self.predict_from

    def sources(self) -> list[Key]:
        lists = (getattr(self.filters, name) for name in LISTS)
        names = [*self.all_networks, *self.aliases, self.ontology, *self.all_annotations, *lists]
        names += [*self.further_sources, self.older_annotations, *self.vocabularies, *self.baits]
        return [Key("input", name) for name in dict.fromkeys(names) if name]

    def ingredients(self) -> Ingredients:
        """What would make this recipe again, whatever files lie about."""

        def named(value: Any) -> Any:
            return (
                [Loaded(name) for name in value] if type(value) is list else value and Loaded(value)
            )

        inputs = {name: named(value) for name, value in vars(self).items() if name != "filters"}
        del inputs["more_annotations"], inputs["hit_tables"]
        inputs["annotations"] = named(self.all_annotations)
        lists = {name: named(getattr(self.filters, name)) for name in LISTS}
        return Ingredients(**inputs, filters=replace(self.filters, **lists))


def repeating(given: Ingredients, dataset: str, earlier: Recipe) -> Ingredients:
    """Take whatever a repeated command leaves out from the dataset that it made before."""
    before, stated = earlier.ingredients(), given.filters.stated
    today = Filters().values() | stated
    filters = inherit(f"The dataset {dataset}", today, before.filters.values(), stated)
    own = {name: value for name, value in given.stated.items() if name in before.values()}
    inputs = {name: value for name, value in own.items() if type(value) is not tuple or value}
    filters = {name: v for name, v in filters.items() if name in stated or v != today[name]}
    return replace(replace(before, **inputs), filters=Filters(**filters))
