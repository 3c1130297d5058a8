"""What a database holds: listing, describing, querying and dropping."""
