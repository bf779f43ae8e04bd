"""The speed benchmark, with one module a part."""
