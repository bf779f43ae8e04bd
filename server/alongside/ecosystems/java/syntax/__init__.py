"""Reads and edits Java source files."""
