"""What every language does in an editor, with each kind of client."""

from support.sample import every_language


def open_at(editor, sample, folder, text, word):
    """Open the sample's project on `text`, with the cursor inside a module's name or a word."""
    buffer = editor.open(sample.write(folder, text), text, next(iter(sample.language.editor_ids)))
    starts = {site.imported.module: site.module_span.start for site in sample.parse(text).imports()}
    buffer.cursor = starts.get(word, text.index(word)) + 1
    return buffer


@every_language
def test_completing_an_import(editor, sample, tmp_path):
    text = sample.with_line(f"{sample.typing}\n")
    buffer = editor.open(sample.write(tmp_path, sample.lacking), text, "plaintext")
    assert editor.labels(buffer)[0] == sample.wanted
    editor.accept(buffer, sample.wanted)
    assert buffer.text == sample.whole


@every_language
def test_hovering_over_a_library_and_over_own_code(editor, sample, tmp_path):
    buffer = open_at(editor, sample, tmp_path, sample.whole, sample.library)
    assert sample.library in editor.hover(buffer).contents.value.replace("\\", "")
    buffer.cursor = buffer.text.index(sample.own) + 1
    assert editor.hover(buffer) is None


@every_language
def test_fixing_a_missing_name(editor, sample, tmp_path):
    buffer = open_at(editor, sample, tmp_path, sample.lacking, sample.missing)
    editor.choose(buffer, editor.titles(buffer)[0])
    assert buffer.text == sample.whole
    assert not any(title.startswith(sample.language.verb) for title in editor.titles(buffer))


@every_language
def test_an_unsaved_buffer_is_served_too(editor, sample):
    buffer = editor.open(
        "untitled:Untitled-1", sample.lacking, next(iter(sample.language.editor_ids))
    )
    buffer.cursor = buffer.text.index(sample.missing)
    editor.choose(buffer, editor.titles(buffer)[0])
    assert sample.wanted in [site.imported.module for site in sample.parse(buffer.text).imports()]


@every_language
def test_importing_a_related_library(editor, sample, tmp_path):
    buffer = open_at(editor, sample, tmp_path, sample.lacking, sample.library)
    title = next(title for title in editor.titles(buffer) if title.startswith(sample.language.verb))
    editor.choose(buffer, title)
    editor.messages()  # With no version known, a command is shown for the dependency.
    before, after = (sample.parse(text).imports() for text in (sample.lacking, buffer.text))
    assert len(after) == len(before) + 1


@every_language
def test_declaring_an_import_edits_the_manifest_or_shows_the_command(editor, sample, tmp_path):
    buffer = open_at(editor, sample, tmp_path, sample.whole, sample.wanted)
    title = next(title for title in editor.titles(buffer) if sample.wanted_package in title)
    changed = editor.choose(buffer, title)
    [outcome] = [manifest.text for manifest in changed] + editor.messages()
    assert sample.wanted_package in outcome
    assert buffer.text == sample.whole


@every_language
def test_completing_a_dependency(editor, sample, tmp_path):
    sample.write(tmp_path, sample.whole)
    buffer = editor.open(tmp_path / sample.manifest, sample.manifest_typing, "plaintext")
    assert editor.labels(buffer)[0] == sample.wanted_package
