"""id2vec: vectors for the parts of identifiers, from the scopes that they share."""
