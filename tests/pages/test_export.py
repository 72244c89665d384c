from accounts.models import User
from games.matches import queue
from tests.arena.races.steps import held, solve

EXPORTED_AS = {
    "EmailAddress.user": "email_addresses",
    "SocialAccount.user": "linked_accounts",
    "Authenticator.user": "two_step",
    "Friendship.sender": "requests_sent",
    "Friendship.receiver": "requests_received",
    "Block.sender": "blocked",
    "Report.sender": "reports_made",
    "Message.user": "contact_messages",
    "Dismissals.user": "announcements_dismissed",
    "Notice.reader": "notices",
    "Room.host": "rooms",
    "QueueEntry.user": "search",
    "Rating.user": "rating",
    "Seat.user": "games",
    "SetCode.user": "codes_set",
    "Attempt.user": "codes_played",
    "PuzzleRating.user": "puzzle_rating",
    "Award.user": "awards",
    "Total.user": "totals",
    "LevelRecord.user": "level_records",
    "Race.host": "races_hosted",
    "Entrant.user": "race_entries",
    "Sprint.user": "sprints",
    "SprintBest.user": "best_sprints",
}
IN_CONFIDENCE = {"Block.receiver", "Report.receiver", "Flag.user"}
SOMEONE_ELSES = {"Notice.sender", "Room.invited", "Room.declined_by"}
THE_OPERATORS = {"Connection.user", "LogEntry.user", "User_groups.user", "User_user_permissions.user"}


def test_whatever_points_at_an_account_is_exported_or_left_out_on_purpose(owner):
    relations = [each for each in User._meta.get_fields(include_hidden=True) if each.auto_created and not each.concrete]
    stored = {f"{each.related_model.__name__}.{each.field.name}" for each in relations}
    assert stored == EXPORTED_AS.keys() | IN_CONFIDENCE | SOMEONE_ELSES | THE_OPERATORS
    assert set(EXPORTED_AS.values()) <= owner.get("/accounts/export/").json().keys()


def test_every_field_of_an_account_is_exported_or_left_out_on_purpose(owner):
    secret, derived = {"password", "signed_up_as_guest"}, {"name_key"}
    exported = owner.get("/accounts/export/").json()["account"].keys()
    assert exported == {field.name for field in User._meta.concrete_fields} - secret - derived


def test_it_holds_a_room_a_search_and_the_race_of_each_game(owner, friend):
    game = solve(owner, race := held(friend, owner))
    room = owner.send("/api/rooms/").json()["room"]
    queue.join(owner.user.pk)
    data = owner.get("/accounts/export/").json()
    assert data["race_games"] == [{"game": game.pk, "number": 1, "race": race.pk}]
    assert [row["code"] for row in data["rooms"]] == [room]
    assert data["search"]["since"]
