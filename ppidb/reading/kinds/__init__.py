"""The roles that each kind of input needs of a plain table, as its loader's parameters."""
