from campaigns.models.campaign import Campaign, Invitation, Membership, Role, Ruleset
from campaigns.models.karma import KarmaCause, KarmaEntry, KarmaTrack
from campaigns.models.log import EntryKind, LogEntry, Receipt, Visibility
from campaigns.models.rate import RateCount
from campaigns.models.share import ShareLink
from campaigns.models.token import ApiToken
from campaigns.models.user import OperatorLink, User

__all__ = [
    "ApiToken",
    "Campaign",
    "EntryKind",
    "Invitation",
    "KarmaCause",
    "KarmaEntry",
    "KarmaTrack",
    "LogEntry",
    "Membership",
    "OperatorLink",
    "RateCount",
    "Receipt",
    "Role",
    "Ruleset",
    "ShareLink",
    "User",
    "Visibility",
]
