import pytest

from campaigns.models import Membership, Role
from campaigns.prepared import prepared


def players_after(campaign_id, member_id):
    players = Membership.objects.filter(role=Role.PLAYER, pk__gt=member_id, campaign=campaign_id)
    return players.select_related("user")


def test_a_prepared_query_answers_as_the_plain_one_does_for_each_argument(table):
    fetch = prepared(players_after)
    for campaign_id in (table.campaign.pk, table.campaign.pk + 1):
        for member_id in (0, table.player.member.pk, 10**18 - 1):
            assert fetch(campaign_id, member_id) == list(players_after(campaign_id, member_id))


def test_it_keeps_the_sql_and_not_the_rows(table, django_assert_num_queries):
    fetch = prepared(players_after)
    assert [member.name for member in fetch(table.campaign.pk, 0)] == ["pau", "rita"]
    Membership.objects.filter(name="pau").update(role=Role.GM)
    with django_assert_num_queries(1):
        (rita,) = fetch(table.campaign.pk, 0)
        assert rita.user.date_joined == table.rival.user.date_joined


@pytest.mark.parametrize("method", ["prefetch_related", "values", "values_list"])
def test_it_refuses_a_queryset_that_it_cannot_honour(table, method):
    fetch = prepared(lambda campaign_id: getattr(players_after(campaign_id, 0), method)("user"))
    with pytest.raises(TypeError, match="A prepared query cannot use"):
        fetch(table.campaign.pk)
