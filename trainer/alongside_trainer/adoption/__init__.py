"""Learns from the histories of applications which libraries a project takes up next."""
