"""Take BBCode, HTML and Markdown off a post. A table's cells come out between tabs."""

import html
import re

_TAGS = (
    "b|i|u|s|em|strong|strike|color|colour|size|font|center|centre|left|right|justify|align|quote"
    "|code|pre|spoiler|hide|url|a|list|ul|ol|li|table|thead|tbody|tr|td|th|h[1-6]?|hr|br|p|div"
    "|span|indent|sub|sup|highlight|heading|tt|glow|shadow|big|small|img|html|body"
)


def _tags(names: str, slash: str = "/?") -> str:
    return rf"[\[<]{slash}(?:{names})(?:[= /][^\[\]<>\n]{{0,300}})?[\]>]"


_PICTURE = re.compile(r"\[img[^\[\]]{0,100}\][^\[\]]{0,2000}\[/img\]", re.I)
_BETWEEN_CELLS = re.compile(rf"{_tags('td|th', '/')}\s*{_tags('td|th', '')}", re.I)
_AROUND_ROW = re.compile(
    rf"{_tags('tr', '')}\s*{_tags('td|th', '')}|{_tags('td|th', '/')}\s*{_tags('tr', '/')}", re.I
)
# These start a line, unless they are at the start of one already: line numbers should hold.
_BREAK = re.compile(rf"(?<=\S)(?:\[\*\]|{_tags('br|li|p|div|h[1-6]|hr', '')})(?!\n)", re.I)
_TAG = re.compile(rf"{_tags(_TAGS)}|\[/?\*\]", re.I)
_EMPHASIS = re.compile(r"\*\*|__(?=\w)|(?<=[\w:])__|~~|^ {0,8}(?:```\w*|#{1,6} |> )|`", re.M)
_ITALICS = re.compile(r"(?<![\w*])([*_])(\w[^*_\n]{0,200})\1(?!\w)")
_PIPE_ROW = re.compile(r"[^|]*\|[^|]*\|")


def plain_text(post: str) -> str:
    text = _PICTURE.sub("", post)
    text = _AROUND_ROW.sub("\n", _BETWEEN_CELLS.sub("\t", text))
    text = _TAG.sub("", _BREAK.sub("\n", text))
    text = _ITALICS.sub(r"\2", _EMPHASIS.sub("", text))
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    return "\n".join(map(_without_pipes, text.split("\n")))


def _without_pipes(line: str) -> str:
    if not _PIPE_ROW.match(line):
        return line
    return line.strip().removeprefix("|").removesuffix("|").replace("|", "\t")
