"""What the editor tells the server, in one module for each group of notifications."""
