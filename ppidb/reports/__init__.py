"""What leaves the database: the HTML report and files for other tools."""
