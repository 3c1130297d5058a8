INSERT INTO design_row (input, line, cells)
SELECT $input, line, list_transform(c, lambda value: coalesce(tidy(value), '')) FROM body ANTI JOIN rejection USING (line);
