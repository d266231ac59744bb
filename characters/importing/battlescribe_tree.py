"""The element tree of a BattleScribe or New Recruit file, with its links followed."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement

from defusedxml import DefusedXmlException, ElementTree
from django.utils.translation import gettext as _

from characters.importing.battlescribe_links import Document
from characters.importing.reading import Unreadable, Work
from characters.importing.values import visible

ROOTS = ("catalogue", "roster", "gameSystem")
ENTRIES = ("selectionEntry", "selection")
MAX_TAGS = 500_000
MAX_STEPS = 500_000


def parse_xml(text: str) -> Element:
    if text.count("<") > MAX_TAGS:
        raise _too_intricate()
    try:
        root: Element = ElementTree.fromstring(text)
    except DefusedXmlException as error:
        raise Unreadable(_("This file declares XML entities, which are not allowed.")) from error
    except ParseError as error:
        raise Unreadable(
            _("This XML file is damaged or cut short at line %(line)s.")
            % {"line": error.position[0]}
        ) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def from_json(tag: str, document: dict[str, Any]) -> Element:
    """New Recruit also saves the same tree as JSON, with `$text` for an element's text."""
    root = Element(tag)
    pending = [(root, document)]
    while pending:
        element, source = pending.pop()
        for key, value in source.items():
            if key == "$text":
                element.text = visible(str(value)) if isinstance(value, str | int | float) else ""
            elif isinstance(value, list):
                holder = SubElement(element, key)
                singular = re.sub(r"^shared(.)", lambda first: first[1].lower(), key)
                singular = re.sub(r"ies$", "y", singular).removesuffix("s")
                items = (item for item in value if isinstance(item, dict))
                pending += [(SubElement(holder, singular), item) for item in items]
            elif isinstance(value, str | int | float):
                element.set(key, visible(str(value)))
    return root


class Tree:
    def __init__(self, document: Document, supports: Sequence[Document], work: Work) -> None:
        self.root, self.work = document.root, work
        self.by_id: dict[str | None, Element] = {}
        self.own_targets: dict[Element, Element] = {}
        for each in (*reversed(supports), document):
            self.by_id |= each.by_id
            self.own_targets |= each.own_targets
        self.broken_links: set[Element] = set()

    def target(self, element: Element) -> Element | None:
        """A link's target, or None if it is in a file that was not sent.

        Any other element is returned as is.
        """
        if element.tag not in ("entryLink", "infoLink"):
            return element
        # Two files may use one id, so the link's own file comes first.
        target = self.own_targets.get(element, self.by_id.get(element.get("targetId")))
        if target is None:
            self.broken_links.add(element)
        return target

    def children(self, element: Element) -> Iterator[Element]:
        """The element's children, looking through wrappers such as `<profiles>`."""
        for holder in element:
            # Links can make a small file describe a huge tree.
            self.work.steps += len(holder)
            if self.work.steps > MAX_STEPS:
                raise _too_intricate()
            yield from holder

    def information(self, entry: Element) -> Iterator[tuple[str, Element]]:
        """An entry's own profiles and rules, each with the name that it goes by there."""
        pending, seen = [entry], {entry}
        while pending:
            for child in self.children(pending.pop()):
                target = self.target(child)
                if child.tag == "infoLink" and target is None:
                    yield name_of(child), child
                elif target is None or target in seen:
                    continue
                elif target.tag in ("profile", "rule"):
                    yield name_of(child, target), target
                elif target.tag == "infoGroup":
                    seen.add(target)
                    pending.append(target)


def name_of(element: Element, target: Element | None = None) -> str:
    """Its name after the modifiers that always apply, such as an appended `(2)`."""
    name = element.get("name", "")
    if target is not None and (not name or name.startswith("New ")):
        name = target.get("name", "")
    for modifier in element.iterfind("modifiers/modifier[@field='name']"):
        if modifier.find(".//condition") is not None:
            continue
        value = modifier.get("value", "")
        match modifier.get("type"):
            case "append":
                name = f"{name.strip().removesuffix('(X)').strip()} {value}"
            case "set":
                name = value
            case "replace" if modifier.get("arg"):
                name = name.replace(modifier.get("arg", ""), value, 1)
        name = name[:300]
    return " ".join(name.split())


def _too_intricate() -> Unreadable:
    return Unreadable(_("This file has too many entries and links to be a list of characters."))
