"""Many people at once, each making a request a second. The clients share the server's cores.

`scripts/bench load [SECONDS [PLAYERS]]` runs them all, by default for 30 seconds with 50 players.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from scripts.benchmarks.importing import exported
from scripts.benchmarks.timing import report, spread
from tests import postgres
from tests.processes import deployed, serving
from tests.visitors import Person, Trainee


def once_a_second(clicks, seconds):
    """Each wait is counted from when the click was due, so a slow answer cannot hide the next."""
    begin = time.monotonic() + 1

    def keep_going(index):
        waits, errors = [], 0
        for tick in range(seconds):
            due = begin + tick + index / len(clicks)
            time.sleep(max(due - time.monotonic(), 0))
            errors += clicks[index]().status not in (200, 204)
            waits.append(time.monotonic() - due)
        return waits, errors

    with ThreadPoolExecutor(len(clicks)) as pool:
        waits, errors = zip(*pool.map(keep_going, range(len(clicks))), strict=True)
    return f"{spread([wait for some in waits for wait in some])}, {sum(errors)} errors"


def megabytes(server):
    family = [parent := psutil.Process(server.pid), *parent.children()]
    return sum(process.memory_full_info().pss for process in family) / 1e6


def trainer(name, seconds, size, calls_every=None, and_longer=False, **environment):
    with (
        tempfile.TemporaryDirectory() as folder,
        deployed(folder, **environment) as (address, server),
    ):
        players = [Trainee(address, calls_every) for _ in range(size)]
        clicks = [player.click for player in players]
        report(f"{size} players, gunicorn, {name}", once_a_second(clicks, seconds), "under – / 300")
        lost = sum(player.stored_version() != player.version for player in players)
        report("  sessions that lack an acknowledged action", str(lost), "0")
        report("  memory of all its processes", f"{megabytes(server):.0f} MB")
        if and_longer:
            report("  nine times as long again", once_a_second(clicks, 9 * seconds))
            report("  memory then", f"{megabytes(server):.0f} MB", "flat")


def beside_a_glutton(seconds):
    """One visitor keeps as many of the heaviest requests going as they may."""
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder) as (address, _),
        ThreadPoolExecutor() as pool,
    ):
        glutton, is_done = [Person(address) for _ in range(3)], []
        job = glutton[0].upload("/import/", "files", exported("pokerstars", 5_000))
        slow = "/calculator/?" + "&".join(["p=18%25"] * 10)
        works = [
            lambda: glutton[0].post(job.path),
            lambda: glutton[1].get(slow),
            lambda: glutton[2].get(slow),
        ]

        def repeat(work):
            while not is_done:
                assert work().status == 200

        running = [pool.submit(repeat, work) for work in works]
        report(
            "A player beside an import and two calculations, `retriever`",
            once_a_second([Trainee(address).click], seconds),
        )
        is_done.append(True)
        for each in running:
            each.result()


class Member(Person):
    """They poll. When it is their turn they think for two seconds, and call."""

    version = table = turn = ""
    thought = 0

    def poll(self):
        page = self.post(f"{self.table}poll/", version=self.version)
        if page.status == 200:
            self.turn = page.find(r'name="turn" value="([\d.]+)')
        self.thought = self.thought + 1 if self.turn else 0
        if self.thought > 2:
            page = self.post(f"{self.table}act/", turn=self.turn, move="call")
            self.turn, self.thought = page.find(r'name="turn" value="([\d.]+)'), 0
        self.version = page.find(r'data-version="([\d.]+)') or self.version
        return page


def seated_members(address):
    """Twenty clubs, each with five people and a bot at its table."""
    everyone = []
    for _ in range(20):
        host, *friends = people = [Member(address) for _ in range(5)]
        club = host.post("/clubs/", name="Club", player="Host", welcome=10_000)
        table = club.find(r'href="([^"]*/tables/\d+/)"')
        host.post(
            f"{club.path}bots/",
            brain="regular",
            count=1,
            chips=5000,
            table=table.split("/")[-2],
        )
        for number, friend in enumerate(friends):
            friend.post(club.find(r"(/clubs/join/\w+/)"), player=f"Friend {number}")
        for person in people:
            person.table = table
        everyone += people
    for person in everyone:
        assert person.post(f"{person.table}sit/", chips=1000).status == 200
    return everyone


def clubs(name, seconds, server):
    with tempfile.TemporaryDirectory() as folder, server(folder) as (address, _):
        polls = [person.poll for person in seated_members(address)]
        report(
            f"20 club tables, 100 people, {name}, SQLite",
            once_a_second(polls, seconds),
            "under – / 250",
        )


def main():
    seconds = int(sys.argv[1]) if sys.argv[1:] else 30
    size = int(sys.argv[2]) if sys.argv[2:] else 50
    print("Times are the median / the 95th percentile / the worst.")
    trainer("SQLite", seconds, size, and_longer=True)
    with postgres.cluster() as server:
        trainer("PostgreSQL", seconds, size, DATABASE_URL=server.url)
    trainer("SQLite, calling every fourth hand down", seconds, size, calls_every=4)
    clubs("`retriever`", seconds, serving)
    clubs("gunicorn", seconds, deployed)
    beside_a_glutton(seconds)


if __name__ == "__main__":
    main()
