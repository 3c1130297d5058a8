"""How the methods text refers to inputs."""

import json

from ppidb.features.inputs.records import InputRecord, input_records
from ppidb.prose import listed
from ppidb.store.connection import Connection


def named(con: Connection, *inputs: str) -> str:
    records = input_records(con)
    return listed(
        record.file_name + (f" (release {record.release})" if record.release else "")
        for record in (records[name] for name in inputs)
    )


def provenance(record: InputRecord) -> str:
    details = [f"{record.kind}, read as {record.format}"]
    details += [f"release {record.release}"] if record.release else []
    details += [f"{name} {json.dumps(value)}" for name, value in record.options.items()]
    return f"{record.file_name} ({'; '.join(details)}), SHA-256 {record.checksum}"
