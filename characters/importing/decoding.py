"""What kind of file some bytes are, and the text that they hold."""

from django.utils.translation import gettext as _

from characters.importing.reading import Unreadable

# With every encoding to choose from, a short Spanish file is taken for another alphabet.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Bitmaps are left out, because a sheet can begin as they do: "BM" or "P1".
PICTURES = {
    f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "tiff", "heic", "heif", "avif")
}


def media_types(data: bytes) -> set[str]:
    """Every type whose signature the bytes have."""
    import puremagic  # It is slow to load, and only an import needs it.

    try:
        return {match.mime_type for match in puremagic.magic_string(data)}
    except (puremagic.PureError, ValueError):  # The file has no signature, or is empty.
        return set()


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # It is slow to load, and only an import needs it.

    _refuse_by_name(media_types(data))
    # Figures, symbols and a chat's colour codes count as noise. The zeros of UTF-16 count for more.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=3.0)
    # The best comes first, but Destino's exports are UTF-8 however odd a sheet's text looks.
    text = max(readings, key=lambda reading: reading.encoding == "utf_8", default=None)
    if text is None:
        raise Unreadable(_("This is not a text file, a spreadsheet or a BattleScribe file."))
    return str(text)


def _refuse_by_name(types: set[str]) -> None:
    if types & PICTURES:
        raise Unreadable(_("This is a picture. Paste the sheet as text, or use the template."))
    if types & {"application/pdf", "application/rtf"}:
        raise Unreadable(_("This is a PDF or RTF document. Copy its text and paste it here."))
    if "application/msword" in types:  # Every old Office file has Word's signature.
        raise Unreadable(
            _("This is an old or password-protected Office file. Save it as XLSX or CSV.")
        )
