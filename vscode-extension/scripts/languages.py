"""Prints src/languages.json from the server's registry. `make languages` writes the file."""

import json

from alongside.ecosystems import ECOSYSTEMS

languages = {
    each.language.name: {
        "title": each.editor.title,
        "ids": list(each.language.editor_ids),
        "patterns": each.editor.patterns,
        "includedIds": each.editor.included_ids,
        "including": each.editor.including,
    }
    for each in ECOSYSTEMS
}
print(json.dumps(languages, indent=2))
