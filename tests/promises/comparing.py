"""Whether a program written against one list of promises still works with another.

A list maps each name, such as "command serve --port", to its aspects.
"""

from math import inf

# For each aspect: what it counts as when it is absent, and whether `old` may become `new`.
MAY_GROW = ([], lambda old, new: set(old) <= set(new))
MAY_SHRINK = ([], lambda old, new: set(new) <= set(old))
UPPER_LIMIT = (inf, lambda old, new: new >= old)
LOWER_LIMIT = (-inf, lambda old, new: new <= old)
ASPECTS = {
    "has": MAY_GROW,
    "needs": MAY_SHRINK,
    "gives": (None, lambda old, new: old is None or (new is not None and set(new) <= set(old))),
    "takes": (None, lambda old, new: new is None or (old is not None and set(old) <= set(new))),
    "choices": (None, lambda old, new: new is None or (old is not None and set(old) <= set(new))),
    "order": ([], lambda old, new: new[: len(old)] == old),
    "defaults": ({}, lambda old, new: old.items() <= new.items()),
    "is": (None, lambda old, new: old is None or old == new),
    "maximum": UPPER_LIMIT,
    "maxLength": UPPER_LIMIT,
    "maxItems": UPPER_LIMIT,
    "minimum": LOWER_LIMIT,
    "minLength": LOWER_LIMIT,
    "minItems": LOWER_LIMIT,
}


def broken(released, today):
    """One sentence for each promise that is not kept."""
    found = []
    for name, promised in released.items():
        if name not in today:
            found.append(f"{name} is gone")
            continue
        for aspect, (absent, is_kept) in ASPECTS.items():
            stated = (promised.get(aspect), today[name].get(aspect))
            old, new = (absent if value is None else value for value in stated)
            if not is_kept(old, new):
                found.append(f"{name}: `{aspect}` was {old} and is {new}")
    return found
