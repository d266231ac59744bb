import unicodedata
from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from campaigns import limits
from campaigns.forms.base import LineField
from campaigns.models import User
from campaigns.models.token import TOKEN_NAME_LENGTH
from campaigns.models.user import NAME_LENGTH, NAME_TAKEN, name_key
from campaigns.validators import validate_persons_name

PASSWORD_LENGTH = 256


class NameField(LineField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(NAME_LENGTH, label=_("Your name"), required=True, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "username", "spellcheck": "false"}

    def to_python(self, value: Any) -> str:
        name = super().to_python(value)
        is_worth_it = len(name) <= 4 * NAME_LENGTH  # Normalising a huge text is slow.
        return unicodedata.normalize("NFKC", name) if is_worth_it else name


class PasswordInput(forms.PasswordInput):
    """A password can be shown while typing, since there is no e-mail to reset a mistyped one."""

    template_name = "campaigns/forms/password.html"


class PasswordField(forms.CharField):
    widget = PasswordInput
    autocomplete = "current-password"

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("Password"))
        super().__init__(max_length=PASSWORD_LENGTH, strip=False, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": self.autocomplete}


class NewPasswordField(PasswordField):
    autocomplete = "new-password"
    default_validators = [validate_password]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(help_text=_("At least 8 characters."), **kwargs)


class SignUpForm(forms.Form):
    username = NameField(
        help_text=_("What the table will call you. Spaces and accents are fine."),
        validators=[validate_persons_name],
    )
    password = NewPasswordField()

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.named(name).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name


class CountedAuthenticationForm(auth_forms.AuthenticationForm):
    """Past a limit, validating raises `TooFast` and checks no password."""

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        name, address = self.cleaned_data["username"], limits.address_of(self.request)
        if not User.objects.named(name).exists():
            limits.count(limits.UNKNOWN_NAMES, address)
        limits.count(limits.PASSWORD_TRIES, (address, name_key(name)))
        cleaned = super().clean()
        limits.forget(limits.PASSWORD_TRIES, (address, name_key(name)))
        return cleaned


class SignInForm(CountedAuthenticationForm):
    username = NameField()
    password = PasswordField()

    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match an account."),
    }


class OwnAccountForm(forms.Form):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user


class ConfirmPasswordForm(OwnAccountForm):
    """Proof that whoever holds the signed-in browser is its owner."""

    password = PasswordField(label=_("Your current password"))

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        limits.count(limits.PASSWORD_TRIES, self.user.pk)
        if not self.user.check_password(password):
            raise forms.ValidationError(_("That is not your password."))
        limits.forget(limits.PASSWORD_TRIES, self.user.pk)
        return password


class NewPasswordForm(OwnAccountForm):
    new_password = NewPasswordField(label=_("New password"))

    def save(self) -> User:
        self.user.set_password(self.cleaned_data["new_password"])
        self.user.save(update_fields=["password"])
        return self.user


class ChangePasswordForm(NewPasswordForm, ConfirmPasswordForm):
    pass


class TokenForm(forms.Form):
    name = LineField(TOKEN_NAME_LENGTH, required=True)
