"""Reads and edits Python source files."""
