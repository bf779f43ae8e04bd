"""Real files for tests."""

import os


def write_files(folder, files):
    """Write each text, or bytes, exactly as given."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def settle(folder):
    """Date everything in the past, since nothing is cached of a file that has only just changed."""
    for path in (folder, *folder.rglob("*")):
        os.utime(path, (1_700_000_000, 1_700_000_000))
