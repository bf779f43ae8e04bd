"""Swivel: word vectors from a co-occurrence matrix."""
