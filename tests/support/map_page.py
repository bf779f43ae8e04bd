"""Reads the map's page as a browser would."""

import json
from html.parser import HTMLParser


class MapPage(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self._texts = [], {}
        self.feed(html)
        self.data = json.loads(self._texts["data"])
        rows = (dict(zip(self.data["fields"], row, strict=True)) for row in self.data["libraries"])
        self.libraries = {row["name"]: row for row in rows}
        self.suggested = [name for name, _ in self.data["suggested"]]

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, text):
        if self.elements:
            self._texts.setdefault(self.elements[-1][1].get("id"), text)
