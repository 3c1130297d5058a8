"""Arrays in, arrays out. Nothing here sees a database."""
