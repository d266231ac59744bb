"""Text made safe for a forum or a Markdown file: whatever a person typed stays text."""

import re
from collections.abc import Sequence

# Inline marks anywhere, and what would start a list, a heading or a rule at the start of a line.
MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>~|&$]|^[-+=#]|#$")
NUMBERED_ITEM = re.compile(r"^([0-9]+)([.)])")
# Forums have no common way to escape a tag, so its brackets become full-width ones.
HARMLESS_BRACKETS = str.maketrans("[]", "［］")


def as_markdown(line: str) -> str:
    return NUMBERED_ITEM.sub(r"\1\\\2", MARKDOWN_MARKS.sub(r"\\\g<0>", line.strip()))


def as_bbcode(line: str) -> str:
    return line.translate(HARMLESS_BRACKETS)


def markdown_post(lines: Sequence[str], address: str) -> str:
    """The first line is a heading, which links to `address`."""
    heading, *rest = map(as_markdown, lines)
    return "  \n".join(f"> {line}" for line in [f"**[{heading}]({address})**", *rest])


def bbcode_post(lines: Sequence[str], address: str) -> str:
    heading, *rest = map(as_bbcode, lines)
    return "\n".join([f"[quote][b][url={address}]{heading}[/url][/b]", *rest]) + "[/quote]"
