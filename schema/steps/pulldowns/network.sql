-- A scored screen is an input, with the file and the other names of its quantities.
INSERT INTO input (input, kind, file_name, checksum, format, options, n_loaded, n_rejected)
SELECT $name, 'network', file_name, checksum, 'scored', $options, $n_pairs, 0 FROM input WHERE input = $quantities;

INSERT INTO alias (input, entity, alias, is_symbol)
SELECT $name, entity, alias, is_symbol FROM alias WHERE input = $quantities;
