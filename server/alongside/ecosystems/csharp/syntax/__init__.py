"""Reads and edits C# source files."""
