import pytest

from campaigns.errors import Refused
from campaigns.models import Campaign, Membership, Role
from campaigns.services.writing import writing


def test_another_members_block_inside_the_lock_shares_its_revision(table):
    before = table.revision
    with writing(table.gm.member) as outer, writing(table.player.member) as inner:
        assert inner is outer
    assert table.revision == before + 1


def test_a_block_for_another_campaign_takes_that_campaigns_own_lock(table):
    other = Campaign.objects.create(name="Elsewhere")
    seat = Membership.objects.create(campaign=other, user=table.gm.user, role=Role.GM)
    with writing(table.gm.member), writing(seat) as inner:
        assert (inner.pk, inner.revision) == (other.pk, 1)


def test_the_lock_is_let_go_after_a_refusal(table):
    member, before = table.gm.member, table.revision
    with pytest.raises(Refused), writing(member):
        raise Refused("No.")
    with writing(member):
        pass
    assert table.revision == before + 1
