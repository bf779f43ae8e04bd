"""The context encoder, and the rankers that refine its scores."""
