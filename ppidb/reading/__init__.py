"""Files to cells. What the cells mean is for the SQL in `loaders/` to say."""
