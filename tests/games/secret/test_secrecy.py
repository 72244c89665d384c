import json
import re

from django.utils.html import strip_tags

from games import store
from tests.games.secret.steps import FIRST, MISS, SECOND, seat, set_code


def holds(text, code):
    """Whether a text spells the code: plainly, as pegs, or for a screen reader."""
    spelled = re.compile(rf"(?<![\w.]){' ?'.join(code)}(?!\w)")
    return bool(spelled.search(text) or spelled.search(strip_tags(text)))


def test_a_secret_reaches_nobody_but_its_owner_before_the_end(
    owner, friend, outsider, guest, staff, server, connect, caplog
):
    caplog.set_level("DEBUG")
    game = seat(owner, friend)
    sockets = [connect(f"/ws/games/{game.pk}/", player) for player in (owner, friend)]
    lobby = connect("/ws/lobby/", friend)
    page, api, admin = f"/games/{game.pk}/", f"/api/games/{game.pk}/", "/admin/games/game/"
    paths = [page, f"{page}review/", api, f"{api}ending/", "/", "/unfinished/", "/play/", "/players/owner/"]
    paths += ["/api/lobby/", "/accounts/export/", admin, f"{admin}{game.pk}/change/"]

    def everything():
        seen = {
            f"{path} for {each.user}": each.get(path).text
            for each in (friend, outsider, guest, staff)
            for path in paths
        }
        for each in (friend, outsider, guest, staff):
            asked = [each.get(f"{api}secret/"), set_code(each, game, "1"), each.send(f"{api}hint/")]
            asked += [each.guess(game, "11111"), each.guess(game, MISS, turn=9)]
            seen[f"replies to {each.user}"] = " ".join(response.text for response in asked)
        stored = store.load(game.pk)
        for socket in sockets:
            if not any(frame.get("game", {}).get("version") == stored.version for frame in socket.frames):
                socket.state(lambda state: state["version"] == stored.version)
        seen["frames"] = json.dumps([socket.frames for socket in (*sockets, lobby)])
        seen["reprs"] = repr([stored, stored.seated, stored.position])
        seen["logs"] = server.output + caplog.text
        return {place for place, text in seen.items() if holds(text, FIRST)}

    lobby.next("lobby")
    assert not holds(set_code(owner, game, FIRST).text, FIRST)
    assert not holds(set_code(owner, game, MISS).text, FIRST)
    assert everything() == set()
    set_code(friend, game, SECOND)
    owner.guess(game, SECOND)  # solved, but the game goes on
    assert everything() == set()
    assert owner.see(game).json() == friend.see(game).json()
    assert staff.get(f"{admin}?secrets__startswith=9").status_code == 400

    friend.guess(game, MISS)
    shown = {page + " for None", f"{page}review/ for None", "/accounts/export/ for friend", "frames"}
    assert everything() >= {*shown, f"{admin}{game.pk}/change/ for staff"}  # so the search does find it
