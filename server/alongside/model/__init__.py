"""The pack format, the catalogue, and scoring in numpy."""
