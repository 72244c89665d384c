"""A player for each mode. A new mode needs a class here, and its line in CAST."""

from accounts.models import Friendship, User
from tests.soak.player import OVERTAKEN, PATIENCE, LivePlayer, Player, Refused

NO_CODE_YET = {"race_over", "race_not_started", "race_wait"}


class Solo(Player):
    def begin(self):
        return self.call("/api/games/", mode="solo")


class AgainstCpu(Player):
    has_account = False

    def begin(self):
        level, first = self.random.choice(["easy", "normal", "hard"]), self.random.choice(["player", "cpu"])
        return self.call("/api/games/", mode="cpu", level=level, first=first)


class Daily(Player):
    has_account = False

    def begin(self):
        self.browser.cookies.pop("sessionid", None)  # a new guest, since each has one daily
        return self.call("/api/games/", mode="daily")


class SetCode(Player):
    has_account = False

    def begin(self):
        code = self.call("/api/codes/", code="".join(self.random.sample("123456", 4)))
        self.browser.cookies.pop("sessionid", None)  # a new guest, since a setter cannot play
        try:
            return self.call(f"/api/codes/{code['id']}/play/", nickname="Mika")
        except Refused as refusal:  # an earlier try got through, and its cookie was lost
            if refusal.code != "nickname_taken":
                raise
            return None


class Puzzles(Player):
    def begin(self):
        game = self.call("/api/games/", mode="puzzle")
        return self.call(f"/api/games/{game['id']}/step/", step=0)["game"] if self.random.random() < 0.3 else game

    def choose(self, game):
        """Its first answer is sometimes a shot in the dark."""
        reads_the_clues = game["guesses"] or self.random.random() < 0.7
        return super().choose(game | {"guesses": game["clues"] if reads_the_clues else []})


class Arena(Player):
    def begin(self):
        try:
            return self.call("/api/arena/", level=self.random.randint(1, 3))
        except Refused as refusal:  # an earlier try got through
            if refusal.code != "game_open":
                raise
            return refusal.error["game"] and self.look(refusal.error["game"])


class RandomMatch(LivePlayer):
    party = 2

    def begin(self):
        self.lobby.ask("matched", send={"type": "seek"}, patience=PATIENCE)
        match = self.get("/api/lobby/")["match"]
        return match and self.look(match["game"])


class RoomMatch(LivePlayer):
    party = 2
    terms = {}

    def meet(self, companions):
        [self.friend] = (each.name for each in companions if each is not self)
        self.hosts = self is companions[0]
        if self.hosts:
            sender, receiver = User.objects.filter(username__in=[self.name, self.friend])
            Friendship.objects.create(sender=sender, receiver=receiver, accepted=True)

    def begin(self):
        self.lobby.ask("lobby")
        lobby = self.get("/api/lobby/")
        try:
            if lobby["match"]:
                return self.look(lobby["match"]["game"])
            if self.hosts:
                self.call("/api/rooms/", invite=self.friend, **self.terms)
            elif lobby["invitations"]:
                return self.call(f"/api/rooms/{lobby['invitations'][0]['room']}/join/")
        except Refused as refusal:  # the match began in the meantime
            if refusal.code != "game_open":
                raise
        return None


class Racer(LivePlayer):
    """The first of a party hosts. Races end by their clock, and are run again."""

    party = 3

    def meet(self, companions):
        self.host = companions[0]
        if self is self.host:
            self.race = self.call("/api/races/", minutes=3)["id"]

    def begin(self):
        try:
            self.act("join")
            if self is self.host:
                self.act("start")
            return self.act("next")
        except Refused as refusal:
            if refusal.code not in NO_CODE_YET:
                raise
        if self is self.host and self.get(f"/api/races/{self.race}/")["state"] == "over":
            self.race = self.act("again")["id"]
        return None

    def act(self, action):
        return self.call(f"/api/races/{self.host.race}/{action}/")


class Sprinter(Player):
    def begin(self):
        try:
            return self.call(f"/api/races/{self.call('/api/sprint/')['id']}/next/")
        except Refused as refusal:
            if refusal.code not in NO_CODE_YET:
                raise
            return None


class SecretDuel(RoomMatch):
    terms = {"variant": "secret", "digits": 3}

    def play_out(self, game):
        """Sets a code, and waits for the other's."""
        try:
            code = "".join(self.random.sample(game["rules"]["symbols"], game["rules"]["length"]))
            game = self.ledger.shown(self.call(f"/api/games/{game['id']}/secret/", code=code))
            assert self.get(f"/api/games/{game['id']}/secret/")["code"] == code, "a secret was lost"
        except Refused as refusal:
            if refusal.code not in OVERTAKEN:
                raise
        while not (game["outcome"] or all(each["ready"] for each in game["players"])):
            game = self.watch(game)
        super().play_out(game)

    def choose(self, game):
        return super().choose(game | {"guesses": [row for row in game["guesses"] if row["seat"] == game["to_move"]]})


CAST = {
    RandomMatch: 16,
    RoomMatch: 4,
    SecretDuel: 4,
    Arena: 6,
    AgainstCpu: 4,
    Solo: 3,
    Daily: 3,
    SetCode: 2,
    Racer: 3,
    Sprinter: 1,
    Puzzles: 2,
}
"""How many play each mode."""
