"""The input that a user means, which is loaded if need be."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.inputs.ontology import OntologyStep
from ppidb.features.inputs.options import Given, Loaded, Reading, TableReading, is_text
from ppidb.features.inputs.origin import Origin
from ppidb.features.inputs.records import PART, InputRecord, input_records, loaded, stem
from ppidb.features.inputs.step import InputStep
from ppidb.options import inherit
from ppidb.prose import choices
from ppidb.store.database import Store

READING_OPTION = r"--(format|sheet|columns|(no-)?header)"


def as_before(origin: Origin, stated: Reading, earlier: InputRecord | None) -> Reading:
    """How a file is read belongs to the file, so it outlasts edits to it."""
    if earlier is None or earlier.file_name != origin.file_name:
        return stated
    before = earlier.reading().values()
    return Reading(**inherit(earlier.input, stated.values(), before, stated.given()))


def _step(kind: str, origin: Origin, options: Reading, **naming: Any) -> InputStep:
    return (OntologyStep if kind == "ontology" else InputStep)(kind, origin, options, **naming)


def load_input(
    db: Store, kind: str, origin: Origin, name: str, options: Reading, replace: bool
) -> str:
    """Load an input, unless it is loaded already."""
    options = as_before(origin, options, loaded(db, kind).get(name))
    db.ensure(_step(kind, origin, options, name=name, replace=replace))
    return name


def _refuse_other_kind(db: Store, kind: str, steps: Sequence[InputStep]) -> None:
    """To replace it, as the usual message suggests, would drop all that it was rightly used for."""
    held = loaded(db, kind)
    with db.reading() as con:
        others = {name: own for name, own in input_records(con).items() if name not in held}
    for step in steps:
        if (own := others.get(step.name)) and own.checksum == step.origin.checksum:
            raise PpidbError(
                f"{own.input} is loaded as {own.kind}, but is given here as {kind}. Check the "
                "order of the files. If it is both, load it again with `ppidb load KIND FILE "
                "--name NAME`."
            ) from None


def resolve_each(
    db: Store,
    kind: str,
    entries: Sequence[Given],
    replace: bool = False,
    stated: TableReading | None = None,
) -> list[str]:
    """As `resolve`. Files of one name in several folders are named after their folders too."""
    paths = [Path(given).expanduser().absolute() if is_text(given) else Path() for given in entries]
    names = Counter(path.name for path in set(paths))
    prefixes = [(f"{path.parent.name}-" if names[path.name] > 1 else "") for path in paths]
    if (
        len({prefix + path.name for prefix, path in zip(prefixes, paths, strict=True)})
        < names.total()
    ):
        raise PpidbError("Two of these files have the same name and folder name. Rename one.")
    held = {} if all(isinstance(given, Loaded) for given in entries) else loaded(db, kind)
    meant = [
        _meant(kind, given, held, replace, stated, prefix)
        for given, prefix in zip(entries, prefixes, strict=True)
    ]
    steps = [own for own in meant if isinstance(own, InputStep)]
    try:
        made = iter(db.ensure_all(steps) if steps else ())
    except PpidbError as error:
        _refuse_other_kind(db, kind, steps)
        if not re.search(r"--format" if stated else READING_OPTION, str(error)):
            raise
        is_file = all(step.origin.is_file for step in steps)
        how = f"`ppidb load {kind} FILE`" if is_file else f"`load({kind!r}, data)`"
        raise PpidbError(f"{error} Give that option to {how}, then repeat this command.") from None
    return [next(made).key().name if isinstance(own, InputStep) else own for own in meant]


def resolve(
    db: Store, kind: str, given: Given, replace: bool = False, stated: TableReading | None = None
) -> str:
    """The input that is meant by a file, by data in memory, or by an input's name or its stem.

    `stated` is what the command lets a user say about this file, if anything.
    """
    return resolve_each(db, kind, [given], replace, stated)[0]


def _meant(
    kind: str,
    given: Given,
    held: dict[str, InputRecord],
    replace: bool,
    stated: TableReading | None,
    prefix: str,
) -> str | InputStep:
    """The name of an input that is loaded, or else the step that loads it."""
    options = Reading(**stated.values()) if stated else Reading()
    if name := _held_name(given, kind, held):
        if options.given():
            raise PpidbError(
                f"{name} is loaded already, so --sheet, --columns and --header cannot apply to it. "
                "Give its file."
            )
        return name
    origin = Origin.of(given, kind)
    name = prefix + origin.default_name(kind)
    if options.sheet:
        name = "-".join([stem(name), *options.sheet])
    earlier = _earlier_load(origin, name, held, options)
    if earlier and earlier.checksum == origin.checksum:
        return earlier.input
    if name in held and held[name].checksum == origin.checksum and not replace:
        return _step(kind, origin, options, suggestion=stem(name))  # read in another way
    return _step(kind, origin, as_before(origin, options, earlier), name=name, replace=replace)


def _held_name(given: Given, kind: str, held: dict[str, InputRecord]) -> str | None:
    """The loaded input that is meant; None for a file or data."""
    if isinstance(given, Loaded):
        return str(given)
    if not is_text(given):
        return None
    name, path = str(given), Path(given).expanduser()
    if path.is_file() or (name not in held and path.exists()):
        return None
    matches = [name] if name in held else [known for known in held if stem(known) == name]
    if len(matches) != 1:
        raise PpidbError(
            f"{given}: no such file, and no loaded {kind} of that name. Check the name and "
            f"the folder. Loaded: {choices(held)}."
        )
    return matches[0]


def _earlier_load(
    origin: Origin, name: str, held: dict[str, InputRecord], stated: Reading
) -> InputRecord | None:
    """A file that was loaded with options, or under another name, need not be described again."""
    loads = [
        record
        for record in held.values()
        if record.file_name == origin.file_name
        and PART not in record.options
        and all(record.options.get(option) == value for option, value in stated.given().items())
    ]
    same = [record for record in loads if record.checksum == origin.checksum]
    loads = same or (loads if origin.is_file else [])
    if name in held and held[name] in loads:
        return held[name]
    if any(record.options != loads[0].options for record in loads):
        raise PpidbError(
            f"{origin.file_name} is loaded in several ways, as "
            f"{choices(record.input for record in loads)}. Give one of those names, or load it "
            "with `ppidb load`."
        )
    return loads[-1] if loads else None
