from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.models import KarmaCause, KarmaEntry, KarmaTrack, LogEntry, Membership
from campaigns.models.karma import MAX_KARMA
from campaigns.services.writing import stamp_sidebar, writing


def change_karma(
    *,
    member: Membership,
    track: KarmaTrack,
    by: int,
    cause: KarmaCause,
    reason: str = "",
    entry: LogEntry | None = None,
) -> KarmaEntry:
    """All karma changes go through here. Past a limit, one by hand is refused, others clamped."""
    with writing(member) as campaign:
        track.refresh_from_db()
        value = max(0, min(MAX_KARMA, track.value + by))
        amount = value - track.value
        if cause == KarmaCause.GRANT and amount != by:
            raise Refused(_("Karma cannot go above %(limit)d.") % {"limit": MAX_KARMA})
        if cause in (KarmaCause.SPEND, KarmaCause.CLEAR) and (amount != by or not amount):
            raise Refused(
                _("There is not that much karma: the sheet has %(held)d.") % {"held": track.value}
            )
        if amount:
            stamp_sidebar(campaign, track, value=value)
        return KarmaEntry.objects.create(
            track=track,
            wanted=by,
            amount=amount,
            cause=cause,
            reason=reason,
            member=member,
            entry=entry,
        )
