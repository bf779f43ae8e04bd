"""Carries packs between machines. The only code that uses the network, and never the server's."""
