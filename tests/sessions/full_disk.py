"""Fills a small disk under a running service. `test_stress.py` mounts the disk, and runs this where it can be seen."""

import sys
from contextlib import suppress
from pathlib import Path

from tests.sessions.games import Game, code, ok
from tests.support.servers import Service, wait_until

BULK = {"route": "/dice/roll", "body": {"ballast": "x" * 100_000}}


def roll_until_full(game):
    for answered in range(1_000):
        if (response := game.batch([BULK])).status_code != 200:
            assert code(response) == (503, "store_full")
            return answered
    raise AssertionError("The disk never filled.")


def fill(file):
    with suppress(OSError), file.open("ab", buffering=0) as filling:
        for _ in range(10_000):
            filling.write(bytes(4096))


def state(http):
    return ok(http.get("/readyz"))["store"]


def main(disk, folder):
    with Service(folder, store=f"sqlite:///{disk}/s.db") as service, service.client() as http:
        kept, large, later = Game(http), Game(http), Game(http)
        ok(kept.roll(visibility="secret"))
        answered = roll_until_full(large)
        assert state(http) == "full"
        ok(kept.unseal(all=True))
        assert len(kept.verified_log()) == 1
        assert large.reveal()["next_index"] == answered > 50
        assert large.delete().status_code == 204
        wait_until(lambda: later.batch([BULK] * 2).status_code == 200, "the deleted session's room is used")
        assert state(http) == "ok"
        assert "is full" in service.log.read_text()

    for file in disk.iterdir():
        file.unlink()
    service = Service(folder, store=f"sqlite:///{disk}/s.db")
    with service, service.client() as http:
        game = Game(http)
        ok(game.roll())
    fill(disk / "another program's")
    with service, service.client() as http:
        game = game.through(http)
        roll_until_full(game)
        assert game.reveal()["state"] == "revealed"
        assert game.delete().status_code == 204
        (disk / "another program's").unlink()
        wait_until((disk / "s.db-reserve").exists, "the reserve is back")
        ok(Game(http).batch([BULK] * 10))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
