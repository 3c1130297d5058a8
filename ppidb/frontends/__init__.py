"""What people see: the command line, the summary, the report and the exports."""
