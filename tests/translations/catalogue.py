"""The Spanish catalogue, against the source that it translates."""

import io
import re

from babel.messages import mofile, pofile

from tests.translations.sources import Source, marked_strings, unmarked_words

PO = "config/locale/es/LC_MESSAGES/django.po"
MO = "config/locale/es/LC_MESSAGES/django.mo"
# Babel's own header has dates and people's names in it.
HEADER = rb"""# Destino in Spanish. After editing, run `make messages`.
msgid ""
msgstr ""
"Project-Id-Version: Destino\n"
"Language: es\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

"""
PLACEHOLDER = re.compile(r"%\(\w+\)[-+0-9.]*[sdfr]|%[sd%]|{\w*}|</?\w+")


def update(root):
    """New strings come in empty, and those that have left the source go."""
    known = _translations(_read(root / PO)) if (root / PO).exists() else {}
    catalogue = pofile.read_po(io.BytesIO(HEADER))
    for source, files in marked_strings(root).items():
        empty = ("", "") if source.plural else ""
        catalogue.add(
            (source.text, source.plural) if source.plural else source.text,
            known.get(source, empty),
            context=source.context,
            locations=[(file, None) for file in dict.fromkeys(files)],
        )
    (root / PO).parent.mkdir(parents=True, exist_ok=True)
    with (root / PO).open("wb") as file:
        file.write(HEADER)
        pofile.write_po(file, catalogue, width=100, omit_header=True, include_lineno=False)
    compiled = _compiled(_read(root / PO))
    if _in_mo(compiled) != _in_mo_file(root / MO):
        (root / MO).write_bytes(compiled)


def problems(root):
    catalogue = _read(root / PO)
    wanted, known = marked_strings(root), _translations(catalogue)
    plurals = {}
    for source, files in wanted.items():
        if plurals.setdefault((source.context, source.text), source.plural) != source.plural:
            yield f"{files[0]}: used with two different plurals: {source.text!r}"
        elif source not in known:
            yield f"{files[0]}: not in the catalogue: {source.text!r}"
        elif not all(known[source] if source.plural else [known[source]]):
            yield f"{files[0]}: not translated: {source.text!r}"
        elif not _has_the_same_placeholders(source, known[source]):
            yield f"{files[0]}: the placeholders differ in Spanish: {source.text!r}"
    for source in [*(known.keys() - wanted.keys()), *map(_source, catalogue.obsolete.values())]:
        yield f"{PO}: no longer in the source: {source.text!r}"
    if _in_mo(_compiled(catalogue)) != _in_mo_file(root / MO):
        yield f"{MO}: not compiled from the catalogue as it is now"
    for file, words in unmarked_words(root):
        yield f"{file}: not marked for translation: {words!r}"


def _read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def _source(message):
    text, plural = message.id if message.pluralizable else (message.id, None)
    return Source(text, message.context, plural)


def _translations(catalogue):
    return {_source(m): m.string for m in catalogue if m.id and not m.fuzzy}


def _compiled(catalogue):
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue)
    return compiled.getvalue()


def _in_mo(compiled):
    return {
        (m.context, str(m.id), str(m.string)) for m in mofile.read_mo(io.BytesIO(compiled)) if m.id
    }


def _in_mo_file(path):
    return _in_mo(path.read_bytes()) if path.exists() else None


def _has_the_same_placeholders(source, spanish):
    if not source.plural:
        return _placeholders(spanish) == _placeholders(source.text)
    one, many = _placeholders(source.text), _placeholders(source.plural)
    # Either language may say "one" in words.
    return _placeholders(spanish[0]) in (one, many) and _placeholders(spanish[1]) == many


def _placeholders(text):
    found = set(PLACEHOLDER.findall(text))
    has_lone_percent = "%" in PLACEHOLDER.sub("", text)
    return found | {"%"} if has_lone_percent else found
