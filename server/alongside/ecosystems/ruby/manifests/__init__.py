"""Reads and edits the files in which a Ruby project declares its dependencies."""
