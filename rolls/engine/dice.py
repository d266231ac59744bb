from collections.abc import Callable, Iterable

from rolls.engine.errors import RuleError

SIDES = 10
FACES = range(1, SIDES + 1)

Faces = tuple[int, ...]
Dice = Callable[[int], Faces]
"""Given a count, returns that many faces. The caller decides where they come from."""


def checked_faces(faces: Iterable[int], *, count: int | None = None) -> Faces:
    checked = tuple(faces)
    for face in checked:
        if face not in FACES:
            raise RuleError("face_out_of_range", face=face)
    if count is not None and len(checked) != count:
        raise RuleError("wrong_number_of_faces", expected=count, given=len(checked))
    return checked
