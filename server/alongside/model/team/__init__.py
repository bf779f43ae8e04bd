"""Adds a team's private libraries to a pack: newly learnt ones, or those of an older pack."""
