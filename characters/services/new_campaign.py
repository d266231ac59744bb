from typing import Any

from django.db import transaction

from campaigns.access import seats
from campaigns.models import Membership, Receipt, User
from campaigns.services.campaigns import create_campaign
from campaigns.services.members import lock_person
from campaigns.services.writing import act_once, fingerprint_of
from characters.examples import add_examples


@transaction.atomic
def start_campaign(*, user: User, key: str, examples: bool, **settings: Any) -> Membership:
    """Create a campaign, with example characters if wanted. A repeated request gets the first."""
    lock_person(user)
    request = repr(sorted(settings.items()))
    # The same page may be sent again with other words in it, after the back button.
    key = key and fingerprint_of(key + request)
    if receipt := Receipt.objects.filter(member__in=seats().filter(user=user), key=key).first():
        return receipt.member
    member = create_campaign(user=user, **settings)
    act_once(
        member=member,
        key=key,
        request=request,
        action=lambda: examples and add_examples(member=member),
        is_from_a_page=True,
    )
    return member
