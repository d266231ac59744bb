from typing import Annotated, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import ValidationError
from pydantic import BaseModel, ConfigDict, Field

from campaigns.models import Membership

Row = TypeVar("Row", bound=Model)

MAX_ID = 10**18 - 1
Id = Annotated[int, Field(ge=1, le=MAX_ID)]


class Strict(BaseModel):
    """A request's body: no unknown fields, and no `true` or `"5"` for a number."""

    model_config = ConfigDict(strict=True, extra="forbid")


class Problem(BaseModel):
    loc: list[str | int] = Field(description="The part of the request, then the field's path.")
    msg: str
    type: str


class Invalid(BaseModel):
    detail: list[Problem]


class Denied(BaseModel):
    detail: str


OPEN_ERRORS = {422: Invalid, 429: Denied}
MEMBER_ERRORS = OPEN_ERRORS | dict.fromkeys((401, 403, 404), Denied)

MAX_PAGE = 200


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=MAX_PAGE)
    before: Id | None = Field(None, description="The `next` of the page before.")

    def cut(self, request: HttpRequest, rows: QuerySet[Row]) -> tuple[list[Row], int | None]:
        """This page of `rows`, newest first, and the id that leads to the next."""
        # django-ninja drops unknown parameters, so a mistyped `before` would page for ever.
        if unknown := sorted(request.GET.keys() - type(self).model_fields.keys()):
            problem = {"msg": _("There is no such parameter."), "type": "extra_forbidden"}
            raise ValidationError([problem | {"loc": ["query", name]} for name in unknown])
        older = rows.filter(pk__lt=self.before) if self.before else rows
        found = list(older.order_by("-pk")[: self.limit + 1])
        page = found[: self.limit]
        return page, page[-1].pk if len(found) > self.limit else None


class Person(BaseModel):
    """A member of the campaign, past or present."""

    id: int
    name: str


def person(member: Membership) -> Person:
    return Person(id=member.pk, name=str(member))
