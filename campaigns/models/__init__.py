from campaigns.models.campaign import Campaign, Invitation, Membership, Role, Ruleset
from campaigns.models.karma import KarmaCause, KarmaEntry, KarmaTrack
from campaigns.models.log import EntryKind, LogEntry, Receipt, Visibility
from campaigns.models.user import User

__all__ = [
    "Campaign",
    "EntryKind",
    "Invitation",
    "KarmaCause",
    "KarmaEntry",
    "KarmaTrack",
    "LogEntry",
    "Membership",
    "Receipt",
    "Role",
    "Ruleset",
    "User",
    "Visibility",
]
