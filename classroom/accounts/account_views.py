"""A teacher's own account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.accounts import account_changes
from classroom.accounts.forms import DetailsForm, PasswordForm, TokenForm
from classroom.models import ApiToken, Teacher
from classroom.web.access import teacher_page
from classroom.web.forms import form_page, refusal_shown_on


@form_page
@teacher_page
def account(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    """Three forms, each known by the name of its button."""

    def sent(name: str) -> dict[str, Any]:
        return {"data": request.POST if name in request.POST else None, "prefix": name}

    details = DetailsForm(**sent("details"), initial={"name": teacher.name, "email": teacher.email})
    password = PasswordForm(**sent("password"))
    token = TokenForm(**sent("token"))
    secret = None
    if details.is_valid():
        with refusal_shown_on(details):
            account_changes.change_details(teacher, **details.cleaned_data)
            messages.success(request, _("Your details have been saved."))
            return redirect("account")
    elif password.is_valid():
        with refusal_shown_on(password):
            account_changes.change_password(teacher, **password.cleaned_data)
            update_session_auth_hash(request, teacher)
            messages.success(request, _("Your password has been changed."))
            return redirect("account")
    elif token.is_valid():
        with refusal_shown_on(token):
            # Shown in this very response: a redirect would have to store it.
            secret = account_changes.issue_token(teacher, **token.cleaned_data)[1]
            token = TokenForm(prefix="token")
    context = {
        "details_form": details,
        "password_form": password,
        "token_form": token,
        "secret": secret,
        "tokens": ApiToken.objects.visible_to(teacher),
    }
    return render(request, "accounts/account.html", context)


@require_POST
@teacher_page
def revoke_token(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    get_object_or_404(ApiToken.objects.visible_to(teacher), pk=pk).delete()
    messages.success(request, _("The token has been revoked."))
    return redirect("account")
