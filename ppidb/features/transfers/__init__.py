"""Make a dataset for an organism that has no annotations, from reference organisms."""
