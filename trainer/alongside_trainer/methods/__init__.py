"""Ways to turn a corpus into a pack."""
