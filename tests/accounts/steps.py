"""The account forms, filled in as a player would. Each step gives the page that it ends on."""

from tests.support.clients import PASSWORD

NEW_PASSWORD = "battery staple 43"


def register(visitor, name="sakura", email="sakura@example.com", password=PASSWORD, **more):
    return visitor.post(
        "/accounts/signup/", {"username": name, "email": email, "password1": password, **more}, follow=True
    )


def sign_in(visitor, login, password=PASSWORD, **more):
    return visitor.post("/accounts/login/", {"login": login, "password": password, **more}, follow=True)


def ask_for_reset(visitor, email, **more):
    return visitor.post("/accounts/password/reset/", {"email": email, **more}, follow=True)


def choose_password(visitor, link, password=NEW_PASSWORD):
    form = address_of(visitor.get(link, follow=True))
    return visitor.post(form, {"password1": password, "password2": password}, follow=True)


def change_address(visitor, email):
    return visitor.post("/accounts/email/", {"email": email, "action_add": ""}, follow=True)


def address_of(page):
    return page.wsgi_request.get_full_path()


def signed_in_as(visitor):
    return visitor.get("/terms/").wsgi_request.user.get_username() or None
