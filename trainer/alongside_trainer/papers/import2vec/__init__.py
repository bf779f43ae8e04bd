"""Import2vec (Theeten, Vandeputte and Van Cutsem, "Learning Embeddings for Software Libraries")."""
