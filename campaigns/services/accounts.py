"""Accounts, which need no e-mail address."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from campaigns.access import seats
from campaigns.errors import Refused
from campaigns.models import User
from campaigns.models.user import NAME_TAKEN
from campaigns.services.members import lock_person
from campaigns.services.writing import stamp_shared, writing


def new_user(*, name: str, password: str) -> User:
    """An unsaved user. Hashing a password is slow, so call this before any transaction."""
    return User(username=name, password=make_password(password))


def create_account(*, user: User) -> None:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError as error:
        raise Refused(NAME_TAKEN, field="username") from error


@transaction.atomic
def rename_seats(*, user: User) -> None:
    """Put the person's new name on their rolls and at their tables."""
    lock_person(user)
    for member in seats().filter(user=user).order_by("campaign"):
        with writing(member, even_archived=True) as campaign:
            stamp_shared(campaign)
    user.memberships.update(name=user.username)


def reset_path(user: User) -> str:
    """The path of a single-use link at which the person can choose a new password."""
    if not user.is_active:
        message = _("The account of %(name)s is deactivated, so no link would work.")
        raise Refused(message % {"name": user})
    encoded_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset_password", args=[encoded_id, default_token_generator.make_token(user)])
