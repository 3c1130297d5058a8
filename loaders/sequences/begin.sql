-- A loader of sequences makes `parsed`, with a reason in the rows that it cannot use.
SELECT 1;
