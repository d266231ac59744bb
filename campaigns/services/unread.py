from campaigns.access import listed_entry
from campaigns.models import Membership


def mark_read(*, member: Membership, entry_id: int) -> None:
    """Nobody else sees this, so it does not raise the campaign's revision."""
    entry = listed_entry(member, entry_id)
    Membership.objects.filter(pk=member.pk, read_up_to__lt=entry.pk).update(read_up_to=entry.pk)
