import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from characters.exporting import sheet_as_dict
from characters.importing.reading import MAX_FILE_BYTES, MAX_FILES, File, Reading
from characters.importing.summary import summarise
from characters.importing.together import read_files


class Command(BaseCommand):
    help = "Read character files together and say what they hold. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, nargs="+", metavar="FILE")
        parser.add_argument("--json", action="store_true", help="Print the result as JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        # One file past the limit is enough to have them refused.
        reading = read_files([_open(path) for path in options["file"][: MAX_FILES + 1]])
        # A console that cannot show a letter gets an escape, which in JSON is the same letter.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        if options["json"]:
            is_utf8 = encoding.lower() == "utf-8"
            self.stdout.write(json.dumps(_as_dict(reading), indent=2, ensure_ascii=not is_utf8))
        else:
            self.stdout.write(_as_text(reading).encode(encoding, "replace").decode(encoding))
        if not reading.drafts:
            raise CommandError(_("No character could be read."))


def _open(path: Path) -> File:
    try:
        with path.open("rb") as file:
            return File(path.name, file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        fault = _("The file cannot be opened: %(reason)s.") % {"reason": error.strerror}
        return File(path.name, b"", fault)


def _as_dict(reading: Reading) -> dict[str, Any]:
    return {
        "characters": [sheet_as_dict(draft.sheet) for draft in reading.drafts],
        "problems": [asdict(problem) for problem in reading.problems],
        "ignored": [asdict(remark) for remark in reading.ignored],
    }


def _as_text(reading: Reading) -> str:
    lines = []
    for draft in reading.drafts:
        lines.append(draft.sheet.name)
        lines += [f"  {label}: {text}" for label, text in summarise(draft.sheet)]
        lines += [f"  {remark}" for remark in draft.remarks]
    for heading, remarks in ((_("Problems"), reading.problems), (_("Ignored"), reading.ignored)):
        if remarks:
            lines += ["", heading, *(f"  {remark}" for remark in remarks)]
    return "\n".join(lines).strip()
