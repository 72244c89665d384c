import pytest

from accounts.closing import close_account
from hitblow_site.pages import jobs
from hitblow_site.pages.models import Message

FORM = {"email": "player@example.com", "text": "<b>Hello</b>\r\nBcc: else@example.com"}


@pytest.fixture
def operator(settings, mailbox):
    settings.OPERATOR_EMAIL = "operator@example.com"
    return mailbox


def test_a_message_is_stored_for_staff_as_text(guest, staff):
    assert "has reached us" in guest.post("/contact/", FORM, follow=True).text
    page = staff.get(f"/admin/pages/message/{Message.objects.get().pk}/change/").text
    assert "&lt;b&gt;Hello" in page


def test_it_is_mailed_once_and_what_was_typed_stays_in_the_body(guest, operator):
    guest.post("/contact/", FORM)
    jobs.mail_waiting_messages()
    [mail] = operator.mails
    assert (mail["To"], mail["Reply-To"], mail["Bcc"]) == ("operator@example.com", "player@example.com", None)
    assert mail.get_content().startswith("<b>Hello</b>")


def test_with_no_operator_address_it_goes_to_the_superusers(guest, staff, mailbox):
    guest.post("/contact/", FORM)
    assert [mail["To"] for mail in mailbox.mails] == ["staff@example.com"]


def test_with_mail_down_it_is_kept_and_mailed_later(guest, operator):
    operator.stop()
    assert "has reached us" in guest.post("/contact/", FORM, follow=True).text
    operator.start()
    jobs.mail_waiting_messages()
    assert (len(operator.mails), Message.objects.get().mailed) == (1, True)


@pytest.mark.parametrize("path", ["/contact/", "/accounts/signup/", "/accounts/password/reset/"])
def test_an_address_that_no_header_can_carry_is_a_form_error(guest, operator, path):
    assert "valid email" in guest.post(path, FORM | {"email": "a@exa\u05d0mple.com"}).text


@pytest.mark.parametrize(
    ("change", "cause"), [({"email": "nobody"}, "valid email"), ({"email": "b@example.com"}, "too many for now")]
)
def test_a_refused_message_stays_in_the_form(guest, settings, change, cause):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"contact": (1, 3600)}
    guest.post("/contact/", FORM)
    page = guest.post("/contact/", FORM | change).text
    assert cause in page
    assert "&lt;b&gt;Hello" in page
    assert Message.objects.count() == 1


def test_the_log_has_the_mail_servers_reply(guest, operator, caplog):
    operator.refusals["DATA"] = "554 5.7.1 Sender is not verified"
    assert "has reached us" in guest.post("/contact/", FORM, follow=True).text
    assert "554 '5.7.1 Sender is not verified'" in caplog.text
    assert not Message.objects.get().mailed


@pytest.mark.parametrize("confirmed", [True, False])
def test_what_was_written_signed_out_from_a_confirmed_address_is_exported_and_erased(owner, outsider, confirmed):
    if confirmed:
        owner.user.confirm_address()
    Message.objects.create(email="Owner@example.com", text="Signed out")
    Message.objects.create(email="owner@example.com", text="Another player’s", user=outsider.user)
    exported = [message["text"] for message in owner.get("/accounts/export/").json()["contact_messages"]]
    assert exported == ["Signed out"] * confirmed
    close_account(owner.user)
    assert Message.objects.count() == 2 - confirmed
