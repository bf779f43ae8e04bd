"""Reads and edits the files in which a PHP project declares its dependencies."""
