"""Reads corpora of imports and dependency sets."""
