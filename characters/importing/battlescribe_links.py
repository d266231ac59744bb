"""Which BattleScribe files lean on which, and what to add when one is missing."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from characters.importing.reading import excerpt


class Document:
    """One catalogue, game system or roster."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.id, self.name = root.get("id", ""), root.get("name", "")
        self.is_system = root.tag == "gameSystem"
        self.system_id = self.id if self.is_system else root.get("gameSystemId", "")
        revision = root.get("revision", "")[:9]
        self.revision = int(revision) if revision.isdecimal() else 0
        self.by_id = {element.get("id"): element for element in root.iter() if element.get("id")}
        self.own_targets = {
            link: self.by_id[link.get("targetId")]
            for link in root.iter()
            if link.get("targetId") in self.by_id
        }
        self.catalogues = {
            link.get("targetId", ""): link.get("name", "")
            for link in root.iterfind("catalogueLinks/catalogueLink")
        }
        """The name of each catalogue that it links to, by id."""

    def may_lean_on(self, other: "Document") -> bool:
        """A roster is complete in itself. A file that names no game system fits any."""
        systems = {self.system_id, other.system_id} - {""}
        return (
            other is not self
            and len(systems) < 2
            and not self.is_system
            and "roster" not in (self.root.tag, other.root.tag)
        )

    def replaces(self, other: "Document") -> bool:
        is_same = (self.root.tag, self.id, self.name) == (other.root.tag, other.id, other.name)
        return bool(self.id) and is_same and self.revision > other.revision


def supports_of(document: Document, sent: Sequence[Document]) -> list[Document]:
    """Where its links may lead, likeliest first, whatever order the files came in."""
    return sorted(
        filter(document.may_lean_on, sent),
        key=lambda other: (other.id not in document.catalogues, not other.is_system, other.id),
    )


def missing_files(document: Document, sent: Sequence[Document]) -> Iterator[str]:
    """What to add, for a catalogue with links that lead nowhere."""
    if document.root.tag != "catalogue":
        return
    supports = supports_of(document, sent)
    if not any(other.is_system for other in supports):
        if foreign := next((other for other in sent if other.is_system), None):
            yield _("“%(name)s” is not this catalogue's game system, so it is not used for it.") % {
                "name": excerpt(foreign.name or foreign.id)
            }
        yield _(
            "Some weapons, spells or rules are in the game system file, which is missing. Choose "
            "this catalogue again, together with the .gst or .gstz file that came with it."
        )
    present = {other.id: other for other in supports}
    pending, seen = [document], {document.id}
    while pending:
        for linked, name in pending.pop().catalogues.items():
            if linked in seen:
                continue
            seen.add(linked)
            if linked in present:
                pending.append(present[linked])
            else:
                yield _(
                    "This catalogue links to the catalogue “%(name)s”, which is missing. Choose "
                    "its .cat or .catz file too."
                ) % {"name": excerpt(name or linked)}
