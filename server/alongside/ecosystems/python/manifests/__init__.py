"""Reads and edits the files in which a Python project declares its dependencies."""
