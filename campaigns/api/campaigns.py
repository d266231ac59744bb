from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from campaigns.access import member_of, seats
from campaigns.api.schemas import MEMBER_ERRORS, Id
from campaigns.models import Membership, Role, Ruleset

router = Router(tags=["Campaigns"])


class CampaignHouseRules(BaseModel):
    opposed: str
    must_exceed: bool
    karma: str


class CampaignSummary(BaseModel):
    id: int
    name: str
    description: str
    rulesets: list[Ruleset]
    house_rules: CampaignHouseRules
    archived: bool
    role: Role


class Member(BaseModel):
    id: int
    name: str
    role: Role


class CampaignDetail(CampaignSummary):
    members: list[Member]


class CampaignList(BaseModel):
    campaigns: list[CampaignSummary]


@router.get("", response={200: CampaignList, **MEMBER_ERRORS}, summary="Your campaigns")
def list_campaigns(request: HttpRequest) -> dict[str, Any]:
    return {"campaigns": [_summary(seat) for seat in seats().filter(user=request.user.pk)]}


@router.get(
    "/{campaign_id}", response={200: CampaignDetail, **MEMBER_ERRORS}, summary="One campaign"
)
def get_campaign(request: HttpRequest, campaign_id: Id) -> dict[str, Any]:
    member = member_of(request.user, campaign_id)
    members = Membership.objects.present().filter(campaign=campaign_id)
    return _summary(member) | {"members": list(members.values("id", "name", "role"))}


def _summary(member: Membership) -> dict[str, Any]:
    campaign = member.campaign
    return {
        "id": campaign.pk,
        "name": campaign.name,
        "description": campaign.description,
        "rulesets": campaign.rulesets,
        "house_rules": {
            "opposed": campaign.opposed_rule,
            "must_exceed": campaign.must_exceed,
            "karma": campaign.karma_rule,
        },
        "archived": campaign.archived_at is not None,
        "role": member.role,
    }
