"""The ecosystem's tables."""

from alongside.bundled_data import BundledData

DATA = BundledData(__file__)
