"""What a campaign file leaves out, and why.

A test fails for any model or column that is neither here nor in `tables.py`.
"""

_ACCESS = "It lets someone in, and whoever holds the file must not get in."
_COUNTER = "It tells this server's open pages what has changed."

MODELS = {
    "campaigns.User": "An account belongs to a server, not to a campaign.",
    "campaigns.ApiToken": _ACCESS,
    "campaigns.Invitation": _ACCESS,
    "campaigns.OperatorLink": _ACCESS,
    "campaigns.ShareLink": _ACCESS,
    "campaigns.RateCount": "It counts recent requests to this server.",
    "campaigns.Receipt": "It stops a request to this server from acting twice.",
    "rolls.CardWords": "The first search derives it from the log.",
}

COLUMNS = {
    "campaign": "Every row of the file belongs to its one campaign.",
    "user": "Accounts stay behind, so a seat arrives empty.",
    "seen_at": "It is about the person who held the seat.",
    "read_up_to": "It is about the person who held the seat.",
    "is_whole": "The import sets it when it ends.",
    "is_imported": "The import sets it on every entry.",
    "revision": _COUNTER,
    "outer_revision": _COUNTER,
    "shared_revision": _COUNTER,
    "beside_revision": _COUNTER,
    "gm_notes_revision": _COUNTER,
}
"""By name, in whichever exported table has such a column."""
