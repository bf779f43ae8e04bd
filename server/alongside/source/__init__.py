"""What the languages share in reading and editing source files."""
