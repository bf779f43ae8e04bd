"""The shipped model packs and their cards."""
