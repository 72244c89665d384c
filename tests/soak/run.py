"""One soak: the cluster, its players, the faults, and the report."""

import re
import threading
import time
import traceback
from collections import Counter
from random import Random

from django.db import connection

from games.models import Game
from hitblow_site import settings as shipped
from tests.cluster.site import Cluster
from tests.soak import checks
from tests.soak.faults import strike
from tests.soak.ledger import Ledger
from tests.soak.modes import CAST
from tests.soak.player import TURN_SECONDS
from tests.support.databases import using_database

SETTINGS = {
    # The tests' own settings change these two.
    "TICK_SECONDS": shipped.TICK_SECONDS,
    "HEARTBEAT_LATE": shipped.HEARTBEAT_LATE.total_seconds(),
    # No player is kept out for long, and the pairs who play in rooms are quicker than people.
    "QUEUE_BAN": 1,
    "RATE_LIMITS": shipped.RATE_LIMITS | {"rooms": (1000, 600)},
}
SECONDS_TO_FINISH = 180
"""For the games that are open when the faults end."""


def soak(seed, faults, minutes):
    """Returns whether the site got through that many faults in that time, and passed every check."""
    ledger, closing = Ledger(), threading.Event()
    with Cluster(SETTINGS) as cluster, using_database(cluster.start().postgres.url):
        _shorten_turns()
        players = [_start(player, ledger) for player in _cast(cluster, ledger, seed, closing)]
        connection.close()
        began = time.monotonic()
        try:
            struck = _strike_all(cluster, Random(seed), ledger, faults, until=began + 60 * minutes)
        finally:
            closing.set()
        ended = time.monotonic()
        for thread in players:
            thread.join(max(0, ended + SECONDS_TO_FINISH - time.monotonic()))
        ledger.surprises += [f"{thread.name} could not finish" for thread in players if thread.is_alive()]
        ledger.surprises += _tracebacks("".join(process.output for process in cluster.processes))
        _print_figures(ledger, struck, ended - began)
        passed = [_passes(check, ledger) for check in checks.CHECKS]
    if struck.total() < faults:
        print(f"FAILED: time ran out before all {faults} faults")
    return all(passed) and struck.total() == faults


def _shorten_turns():
    """Shortens turns, and a room's wait for its players. No setting does, so a trigger changes each new match."""
    connection.cursor().execute(f"""
        CREATE FUNCTION shorten_turns() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            NEW.turn_seconds := {TURN_SECONDS};
            NEW.deadline := NEW.created_at + interval '{TURN_SECONDS} s' * CASE WHEN NEW.waiting THEN 6 ELSE 1 END;
            RETURN NEW;
        END $$;
        CREATE TRIGGER shorten_turns BEFORE INSERT ON {Game._meta.db_table}
        FOR EACH ROW WHEN (NEW.turn_seconds IS NOT NULL) EXECUTE FUNCTION shorten_turns()
    """)


def _cast(cluster, ledger, seed, closing):
    players = []
    for kind, count in CAST.items():
        for _ in range(count // kind.party):
            names = [f"player{len(players) + place}" for place in range(kind.party)]
            party = [kind(name, cluster, ledger, Random(f"{seed} {name}"), closing) for name in names]
            for player in party:
                player.meet(party)
            players += party
    return players


def _start(player, ledger):
    def run():
        try:
            player.run()
        except Exception:
            ledger.surprises.append(f"{thread.name}: {traceback.format_exc()}")

    thread = threading.Thread(target=run, name=f"{player.name} ({type(player).__name__})", daemon=True)
    thread.start()
    return thread


def _strike_all(cluster, random, ledger, faults, until):
    struck = Counter()
    while struck.total() < faults and time.monotonic() < until:
        struck[name := strike(cluster, random, ledger)] += 1
        print(f"{struck.total():4} {name:24} {ledger.guesses} guesses so far", flush=True)
    return struck


def _tracebacks(output):
    """One log entry for each last line that a traceback has had."""
    entries = re.split(r"\n(?=\d{4}-\d\d-\d\d )", output)
    return {entry.strip().splitlines()[-1]: entry for entry in entries if "Traceback" in entry}.values()


def _print_figures(ledger, struck, seconds):
    print(f"\n{struck.total()} faults in {seconds / 60:.1f} minutes:", _listed(struck))
    print(f"{Game.objects.count()} games:", _listed(Counter(Game.objects.values_list("mode", flat=True))))
    print(ledger.guesses, "acknowledged guesses")
    print(checks.out_of_time().count(), "turns ran out\n")


def _listed(counts):
    return ", ".join(f"{name} {count}" for name, count in sorted(counts.items()))


def _passes(check, ledger):
    title = check.__name__.replace("_", " ")
    try:
        check(ledger)
    except AssertionError as error:
        print(f"FAILED: {title}\n{error}")
        return False
    print(f"ok: {title}")
    return True
