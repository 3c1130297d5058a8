"""The main job, from files to a summary."""
