-- A design's cells are stored as they are, so its loader needs nothing.
SELECT 1;
