"""How each language's imports map to packages, with one module a language."""
