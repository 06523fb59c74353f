"""Forms for creating an account, signing in and choosing preferences."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.utils.translation import gettext_lazy as _

from campaigns.accounts import users
from campaigns.models import User


class NewAccountForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    """Signs in by username in any letter case, or by a member's name. Among namesakes, the password decides."""

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data.get("username", "")
        *first, last = users.usernames_for(typed) or [typed]
        for username in first:
            self.cleaned_data["username"] = username
            with suppress(forms.ValidationError):
                return super().clean()
        self.cleaned_data["username"] = last or None
        return super().clean()

    def get_invalid_login_error(self) -> forms.ValidationError:
        return forms.ValidationError(_("That name and that password do not go together."), code="invalid_login")


class PreferencesForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["language", "theme"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", _("As the browser says")), *list(field.widget.choices)[1:]]
