"""Reproductions of two published methods, Import2vec and id2vec."""
