from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts import moderation
from accounts.models import Report, User
from tests.accounts.steps import signed_in_as


def rename(visitor, name):
    return visitor.post("/accounts/settings/", {"username": name}, follow=True)


def test_every_barred_name_stays_barred_for_that_player_alone(owner, outsider):
    for next_name in ("ruder", "polite"):
        moderation.force_rename(User.objects.get(pk=owner.user.pk))
        rename(owner, next_name)
    for barred in ("0wner", "Ruder"):
        assert "asked you not to use" in rename(owner, barred).text
    rename(outsider, "owner")
    assert (signed_in_as(owner), signed_in_as(outsider)) == ("polite", "owner")


def test_a_report_keeps_the_name_reported(owner, outsider):
    outsider.post("/report/owner/", {"reason": "name"})
    moderation.force_rename(owner.user)
    Report.objects.get().save()
    assert Report.objects.get().reported_name == "owner"


def test_the_barred_name_and_the_reports_of_1_0_0_are_carried_over(transactional_db):
    released, latest = [("accounts", "0001_initial")], MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        old = MigrationExecutor(connection).migrate(released).apps
        users = old.get_model("accounts", "User").objects
        rude = users.create(username="calm", name_key="calm", barred_name_key="rude")
        other = users.create(username="other", name_key="other")
        old.get_model("accounts", "Report").objects.create(sender=other, receiver=rude, reason="name")
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert set(User.objects.values_list("username", "barred_name_keys")) == {("calm", "rude"), ("other", "")}
    assert Report.objects.get().reported_name == "calm"
