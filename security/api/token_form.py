"""What the admin and the command both ask before they issue a token."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from security.caller import Caller, build_request
from security.conf import options
from security.models import ApiToken
from security.token_scopes import TokenScope

LONGEST_LIFETIME = 3650


class TokenForm(forms.ModelForm):
    days = forms.IntegerField(
        label=_("Days until it expires"),
        required=False,
        initial=lambda: options().token_lifetime,
        min_value=1,
        max_value=LONGEST_LIFETIME,
    )

    class Meta:
        model = ApiToken
        fields = ("user", "name", "scope")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["scope"].required = False

    def clean_scope(self) -> str:
        return self.cleaned_data["scope"] or TokenScope.ALL

    def clean_user(self) -> Any:
        user = self.cleaned_data["user"]
        if not Caller(build_request(user)).is_signed_in:
            raise forms.ValidationError(_("This user cannot sign in."))
        return user
