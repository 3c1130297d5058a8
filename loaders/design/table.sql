INSERT INTO rejection SELECT line, 'too few columns' FROM body WHERE list_count(cells(c, range(1, len(c) + 1))) < 2;
