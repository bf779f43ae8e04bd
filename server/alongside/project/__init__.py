"""What ecosystems share for reading a project on disk: base classes, file cache and globs."""
