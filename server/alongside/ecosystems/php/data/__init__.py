"""The ecosystem's tables."""

from alongside.data_folder import DataFolder

DATA = DataFolder(__file__)
