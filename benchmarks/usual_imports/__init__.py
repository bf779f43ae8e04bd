"""Checks the usual imports of the most used libraries against the real packages."""
