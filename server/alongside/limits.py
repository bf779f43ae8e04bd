"""How much input Alongside takes. docs/limits.md says what happens past each limit."""

LONGEST_FILE = 1_000_000
"""In characters. Past this a source file is generated, and only its head is read."""
HEAD_OF_LONG_FILE = 20_000
LONGEST_MODULE = 500
DEEPEST_BRACKETS = 2_000
LONGEST_SELECTION = 20_000
LONGEST_SEARCH = 2_000
LARGEST_SOURCE_BYTES = 200_000_000
"""A notebook holds its pictures."""
DEADLINE_SECONDS = 0.35
"""The processor time that one question about one file may take."""

LONGEST_MANIFEST = 2_000_000
"""The longest real ones, compiled requirements with hashes, stay under a million characters."""
LONGEST_PARSED_MANIFEST = 100_000
"""Of one in Python, Ruby or YAML, whose grammars are slower than our own scanners."""
LONGEST_EDITED_MANIFEST = 200_000
"""Each edit on offer is checked by reading its result."""
MOST_TOKENS = 150_000
MANIFEST_DEADLINE_SECONDS = 0.5
MOST_DEPENDENCIES = 5_000
DEEPEST_NESTING = 100
MOST_LINKED_FILES = 200
"""Of those that include, extend or refer to one another."""
MOST_LISTED_NAMES = 2_000
MOST_LISTED_PATTERNS = 100
"""In a team's list. Each pattern is tried on the whole catalogue."""
LARGEST_CONFIGURATION_BYTES = 1_000_000
LARGEST_RECORD_BYTES = 30_000_000
"""Of a package manager's list of what it has installed."""
LARGEST_AWAITED_LOCK_BYTES = 200_000
"""An editor's request does without a larger lock file until the indexer has read it."""
