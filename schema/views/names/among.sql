-- Whether a name is in a list, or there is none. Its range lets a scan skip the rest of a sorted table.
CREATE MACRO is_among(name, names) AS
    names IS NULL OR name BETWEEN list_min(names) AND list_max(names) AND list_contains(names, name);
