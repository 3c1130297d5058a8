"""The steps that change a database. Each commits once."""
