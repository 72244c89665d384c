from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from accounts.admin import link_from_players
from games.models import Game, Seat
from hitblow_site.base.web.staff import ReadOnly, StaffAdmin

link_from_players(Game, "games", "seats__user")


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["index", "user", "cpu_level", "result", "tries", "no_show", "rating", "rating_change"]


@admin.register(Game)
class GameAdmin(ReadOnly, StaffAdmin[Game]):
    """Staff play too, so no page here shows the board of a game that is running, or that others have yet to play."""

    about = ("seats__user",)
    list_display = ["id", "mode", "players", "length", "guesses", "reason", "created_at"]
    list_filter = ["mode", "reason"]
    search_fields = ["=id", "=seats__user__username"]
    search_help_text = "A game’s ID, or a player’s whole name."
    ordering = ["-created_at"]
    show_full_result_count = False
    fields = [
        "id",
        "mode",
        "variant",
        "length",
        "repeats",
        "rated",
        "hinted",
        "created_at",
        "ended_at",
        "reason",
        "board",
    ]
    inlines = [SeatInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("seats__user")

    def players(self, game: Game) -> str:
        return ", ".join(seat.name or seat.kind for seat in game.seats.all())

    def guesses(self, game: Game) -> int:
        return game.turn

    def board(self, game: Game) -> str:
        if game.running or game.hidden:
            return "Hidden while it can still be played."
        position, lines = game.position, []
        for seat, *_others in position.variant.hunts(position):
            lines += [(code, f"{hits}A{blows}B") for code, (hits, blows) in position.clues(seat)]
            lines.append(("Answer", position.target(seat)))
        return format_html_join("", "<div>{} {}</div>", lines)
