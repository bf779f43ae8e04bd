"""Measures rankings on fixed tasks, beside baselines."""
