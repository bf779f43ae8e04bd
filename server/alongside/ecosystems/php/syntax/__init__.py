"""Reads and edits PHP source files."""
