"""Reads and edits Ruby source files."""
