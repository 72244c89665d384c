"""The account forms, filled in as a player would. Each step gives the page that it ends on."""

import secrets

from tests.support.clients import PASSWORD

NEW_PASSWORD = "battery staple 43"


def submit(visitor, path, **fields):
    """From a page loaded afresh, which has a token of its own, so that this is no second tap."""
    return visitor.post(path, {"csrfmiddlewaretoken": secrets.token_hex(32), **fields}, follow=True)


def register(visitor, name="sakura", email="sakura@example.com", password=PASSWORD, **more):
    return submit(visitor, "/accounts/signup/", username=name, email=email, password1=password, **more)


def sign_in(visitor, login, password=PASSWORD, **more):
    return submit(visitor, "/accounts/login/", login=login, password=password, **more)


def ask_for_reset(visitor, email, **more):
    return submit(visitor, "/accounts/password/reset/", email=email, **more)


def choose_password(visitor, link, password=NEW_PASSWORD):
    form = address_of(visitor.get(link, follow=True))
    return visitor.post(form, {"password1": password, "password2": password}, follow=True)


def change_address(visitor, email):
    return submit(visitor, "/accounts/email/", email=email, action_add="")


def address_of(page):
    return page.wsgi_request.get_full_path()


def notices_on(page):
    return [str(message) for message in page.context["messages"]]


def signed_in_as(visitor):
    return visitor.get("/terms/").wsgi_request.user.get_username() or None
