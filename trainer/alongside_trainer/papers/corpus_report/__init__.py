"""A corpus described as in section III of Theeten et al., "Import2vec" (2019)."""
