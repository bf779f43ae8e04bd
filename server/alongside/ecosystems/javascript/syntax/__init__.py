"""Reads and edits JavaScript source files."""
