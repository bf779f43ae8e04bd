"""Trains and evaluates the models that Alongside serves."""
