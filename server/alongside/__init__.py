"""Suggests the libraries that go with the ones a program already uses."""

__version__ = "0.2.0"
