"""Reads and edits the files in which a JavaScript project declares its dependencies."""
