"""What several features store. A model that only one feature uses is in that feature's folder.

A training hand's cards and its bots' actions are not stored: they follow from the seed.
"""

import secrets
from collections import Counter
from collections.abc import Collection, Mapping
from functools import partial
from hashlib import sha256
from typing import Self
from uuid import UUID, uuid4

from django.db import models
from django.db.models import Index, Q, Sum, UniqueConstraint
from django.urls import reverse
from django.utils import timezone
from msgspec import json

from bots.network import POPULATION
from bots.profile import Profile, parse_profile
from coach import analysis
from coach.chart import Guide
from coach.coached_hand import CoachedHand, coached_hand
from coach.grades import Grade
from coach.report.decisions import GradedDecision
from core.rows import rows_where
from core.words import count
from game.table.coaching import guide_at_table, usual_guide, with_coach
from game.table.training_hand import TrainingHand, replayed
from game.table.training_table import TrainingTable
from game.table.unknown_bots import ObservedPlay
from holdem.cards import Cards, parse_cards
from holdem.histories.packed import unpack
from holdem.histories.table_rakes import with_suggested_rake
from holdem.lazy import cached_property
from holdem.rules import NO_RAKE, Move, Rake, Seat, Street

LONGEST_NAME, LONGEST_LINE = 40, 120
new_key = partial(secrets.token_hex, 16)


class Visitor(models.Model):
    """One person's history. Everything stored hangs off one."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    last_seen = models.DateField(default=timezone.localdate)
    key = models.CharField(max_length=32, unique=True, default=new_key)  # in their private link
    is_link_saved = models.BooleanField(default=False)  # so it need not be offered
    is_owner = models.BooleanField(default=False)  # whose link `retriever` prints

    class Meta:
        constraints = [
            UniqueConstraint(fields=["is_owner"], condition=Q(is_owner=True), name="one_owner")
        ]

    def __str__(self) -> str:
        return f"Visitor last seen {self.last_seen}"

    @property
    def key_digest(self) -> str:
        """It tells one link from another, on pages that must not hold the link itself."""
        return sha256(self.key.encode()).hexdigest()[:8]

    def has_history(self) -> bool:
        """Whether there is anything for them to lose."""
        stored = (
            self.sessions,
            self.progress.exclude(state={}),
            self.saved_tables,
            self.drill_scores,
            self.chosen_reads,
            self.jobs.filter(is_read=False),
            self.memberships.filter(is_removed=False),
        )
        return any(rows.exists() for rows in stored)

    def lock(self) -> None:
        """Until the transaction ends, nothing else that takes this lock changes their hands."""
        Visitor.objects.select_for_update(no_key=True).filter(id=self.id).first()

    def reads_of(self, names: Collection[str]) -> dict[str, Profile]:
        """How these people are read now: as chosen, else as measured, else as anyone would be."""
        known = dict(self.measured_reads.filter(name__in=names).values_list("name", "sliders"))
        known |= self.chosen_reads.filter(name__in=names).values_list("name", "preset")
        return {name: parse_profile(known[name]) if name in known else POPULATION for name in names}


class Browser(models.Model):
    """A key that one browser's cookie holds. Replacing the private link does not change it."""

    key = models.CharField(max_length=40, primary_key=True, default=new_key)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="browsers")
    renewed = models.DateField(default=timezone.localdate)  # when the cookie was last sent

    def __str__(self) -> str:
        return f"Browser last seen {self.renewed}"


class JoinedLink(models.Model):
    """The private link of a history that was joined to this visitor's. It now opens both."""

    key = models.CharField(max_length=32, primary_key=True)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="joined_links")

    def __str__(self) -> str:
        return "Joined link"


class SavedTable(models.Model):
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="saved_tables")
    name = models.CharField(max_length=LONGEST_NAME)
    layout = models.JSONField()  # game.table.training_table.StoredTable
    mode = models.CharField(max_length=8, blank=True)  # empty if it was saved without one
    guide = models.CharField(max_length=8, blank=True)  # empty for the table's default

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "name"], name="one_table_a_name")]
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def table(self) -> TrainingTable:
        return TrainingTable.from_json(self.layout)

    def covers(self, other: "SavedTable") -> bool:
        """Whether this one could take the other's place, and nothing be lost."""
        settings = ("", ""), (self.mode, self.guide)
        return self.table == other.table and (other.mode, other.guide) in settings


class ChosenRead(models.Model):
    """The player's own read of an opponent, which overrides the measured one."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="chosen_reads")
    name = models.TextField()
    preset = models.CharField(max_length=20)
    chosen = models.DateTimeField(null=True)  # so that the later of two copies' choices is kept

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "name"], name="one_read_a_name")]

    def __str__(self) -> str:
        return f"{self.name}: {self.preset}"


class MeasuredRead(models.Model):
    """The sliders that an opponent's appearances add up to, kept so that grading need not add."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="measured_reads")
    name = models.TextField()
    sliders = models.CharField(max_length=15)

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "name"], name="one_measure_a_name")]

    def __str__(self) -> str:
        return f"{self.name}: {self.sliders}"


class Mode(models.TextChoices):
    COACH = "coach"
    REVIEW = "review"
    SILENT = "silent"


class Sessions(models.QuerySet["Session"]):
    def at_tables(self) -> Self:
        return self.filter(is_imported=False)

    def menu_labels(self) -> dict[UUID, str]:
        """The last played first. Those of one name and day are numbered in the order they began."""
        rows = list(self.values_list("started", "id", "name", "hands_finished"))
        labels, seen = {key: "" for _, key, *_ in rows}, Counter[str]()
        for started, key, name, hands in sorted(rows):
            day = f"{started.day} {started:%b}"
            seen[both := f"{name}, {day}"] += 1
            which = f" ({seen[both]})" if seen[both] > 1 else ""
            labels[key] = f"{name}{which}, {day}, {count(hands, 'hand')}"
        return labels


class Session(models.Model):
    """A run of hands at a training table, or a batch of imported ones, which has no table."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    origin = models.UUIDField(default=uuid4)  # shared by its copies in files and other browsers
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="sessions")
    name = models.CharField(max_length=LONGEST_NAME)
    renamed = models.DateTimeField(null=True)  # so that the later of two copies' names is kept
    is_imported = models.BooleanField(default=False)
    is_live = models.BooleanField(default=False)  # a batch of hands from the live hand form
    layout = models.JSONField(default=dict)  # game.table.training_table.StoredTable
    seed = models.BigIntegerField(default=0)
    mode = models.CharField(max_length=8, choices=Mode, default=Mode.SILENT)
    guide = models.CharField(max_length=8, blank=True)  # before the flop; empty for the table's own
    challenge = models.JSONField(null=True)  # SharedHands.to_json, if these are a friend's cards
    modeled_on = models.JSONField(default=list)  # the names of the people whom its bots stand for
    labels = models.JSONField(default=list)  # for each unknown bot, the player's guess at a preset
    is_revealed = models.BooleanField(default=False)  # whether they have seen the true sliders
    # Every move and deal adds one, and is applied only to the version that the player saw.
    version = models.PositiveIntegerField(default=0)
    hand_number = models.PositiveIntegerField(default=0)  # the latest
    advice_seen = models.BooleanField(default=False)  # for the decision now waiting
    hands_finished = models.PositiveIntegerField(default=0)
    net = models.BigIntegerField(default=0)  # over the finished hands, so rebuys are no gain
    started = models.DateTimeField(default=timezone.now)
    last_played = models.DateTimeField(default=timezone.now)

    objects = Sessions.as_manager()

    class Meta:
        ordering = ["-last_played"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.is_imported:
            return f"{reverse('hands')}?session={self.id}"
        return reverse("table", args=[self.id])

    @cached_property
    def table(self) -> TrainingTable:
        return TrainingTable.from_json(self.layout)

    @property
    def names(self) -> tuple[str, ...]:
        """By chair, on the player's own pages. Links and exports name no real person."""
        you, *drawn = self.table.names(self.seed)
        return you, *(self.modeled_on or drawn)

    @property
    def preflop_guide(self) -> Guide:
        return guide_at_table(self.table, self.guide)

    def guide_or_default(self, stored: str) -> Guide:
        """For a decision that has been made, which keeps the guide that it was made under."""
        return Guide(stored) if stored else usual_guide(self.table)


class PlayedHand(models.Model):
    UNGRADED = 0

    session = models.ForeignKey(Session, models.CASCADE, related_name="hands")
    number = models.PositiveIntegerField()
    # A training hand has these.
    stacks = models.JSONField(default=list)  # by chair, before the blinds
    moves = models.TextField(blank=True)  # the player's, a letter each
    net = models.BigIntegerField(null=True)  # null until the hand is over
    seen = models.JSONField(default=list)  # game.table.unknown_bots.Seen
    rivals = models.JSONField(null=True)  # in a challenge, how the others played it
    # An imported hand has these.
    record = models.JSONField(null=True)  # holdem.histories.packed
    fingerprint = models.CharField(max_length=32, blank=True, db_index=True)
    # These are as in holdem.histories.table_rakes, and empty if the record states its own rake.
    table = models.TextField(blank=True)
    pot = models.BigIntegerField(null=True)  # this and the next are null unless it saw a flop
    raked = models.BigIntegerField(null=True)
    rake = models.CharField(max_length=40, blank=True)  # what its table suggests, as JSON
    # The coach's version. Null while the hand is in play, and UNGRADED while it waits for grades.
    graded_by = models.PositiveSmallIntegerField(null=True)
    assisted = models.BooleanField(default=False)  # played with advice on the screen
    # The rest follows from those and the decisions, and is kept for the list and the report.
    position = models.CharField(max_length=12, blank=True)
    starting_hand = models.CharField(max_length=3, blank=True)
    cards = models.CharField(max_length=14, blank=True)  # the player's, then the board
    result = models.CharField(max_length=30, blank=True)
    worst = models.CharField(max_length=10, blank=True)
    cost = models.FloatField(default=0)  # of its errors, in big bets
    counts = models.JSONField(default=dict)  # coach.report.counts
    played = models.DateTimeField(null=True)
    line = models.CharField(max_length=LONGEST_LINE, blank=True)
    holding = models.PositiveSmallIntegerField(null=True)
    pot_size = models.FloatField(default=0)  # in big bets, less any bet that nobody called
    flop_players = models.PositiveSmallIntegerField(default=0)
    deeds = models.PositiveIntegerField(default=0)  # holdem.deeds.Deed
    graded_as = models.PositiveIntegerField(default=0)  # game.report.grading.grade_bits

    class Meta:
        constraints = [UniqueConstraint(fields=["session", "number"], name="one_hand_a_number")]
        # A search reads only this, and never the rows, which are twenty times as large.
        indexes = [
            Index(
                fields=[
                    *("session", "played", "number", "graded_by", "assisted", "cost", "position"),
                    *("holding", "pot_size", "flop_players", "deeds", "graded_as"),
                ],
                name="hands_to_search",
            ),
            Index(fields=["session", "graded_by", "played"], name="hands_to_grade"),
        ]

    def __str__(self) -> str:
        return f"Hand {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("replayer", args=[self.session_id, self.number])

    @property
    def title(self) -> str:
        if self.record is None:
            return f"hand {self.number}"
        number, played = self.record["id"], self.record["played"]
        return f"#{number}, {played[:10]}" if played else f"#{number}"

    @property
    def hole(self) -> Cards:
        return parse_cards(self.cards[:4])

    @property
    def board(self) -> Cards:
        return parse_cards(self.cards[4:])

    @property
    def is_waiting(self) -> bool:
        """For its first grades, or for new ones after a change of the coach, a read or the rake."""
        return (self.graded_by or self.UNGRADED) < analysis.VERSION

    @cached_property
    def made(self) -> list["Decision"]:
        """A training hand's decisions, read once for its summary and its page."""
        made = rows_where(Decision, hand=self.id) if self.moves else []
        return sorted(made, key=lambda each: each.turn)

    def replay(self, moves: str | None = None) -> TrainingHand:
        """As it stands, or as it would after those moves."""
        session, moves = self.session, self.moves if moves is None else moves
        deal = session.table, session.seed, self.number, tuple(self.stacks)
        return replayed(*deal, moves, tuple(self.seen))

    @property
    def suggested_rake(self) -> Rake:
        return json.decode(self.rake, type=Rake) if self.rake else NO_RAKE

    def coached(self, present: Mapping[str, Profile] | None = None) -> CoachedHand:
        """`present` saves looking up how the people in a waiting hand are read now."""
        if self.record is None:
            session = self.session
            guides = tuple(session.guide_or_default(each.guide) for each in self.decisions.all())
            return with_coach(self.replay(), session.table, session.names, guides)
        people = self.appearances.all()
        if self.is_waiting:  # as its next grades will be
            reads = present or self.session.visitor.reads_of([each.name for each in people])
        else:
            reads = {each.name: parse_profile(each.read) for each in people if each.read}
        record = with_suggested_rake(unpack(self.record), self.suggested_rake)
        return coached_hand(record, self.record["hero"], reads)

    def unknown_seats(self) -> tuple[dict[Seat, ObservedPlay], dict[Seat, str]]:
        """What each unknown bot had been seen to do by this hand, and the player's labels."""
        if self.record is not None or not self.session.table.is_unknown:
            return {}, {}
        observed = self.replay().observed
        return observed, dict(zip(observed, self.session.labels, strict=False))

    def hands_seen(self) -> dict[str, int]:
        """How many hands the read of each person rests on, unless the player chose that read."""
        visitor = self.session.visitor
        names = self.appearances.exclude(name__in=visitor.chosen_reads.values("name"))
        seen = Appearance.objects.filter(
            name__in=names.values("name"), hand__session__visitor=visitor
        )
        return dict(seen.values_list("name").annotate(Sum("hands")))


class Decision(models.Model):
    """One of the player's moves, with the grade that it was given then."""

    hand = models.ForeignKey(PlayedHand, models.CASCADE, related_name="decisions", db_index=False)
    turn = models.PositiveSmallIntegerField()  # its index in the hand's moves
    street = models.PositiveSmallIntegerField(choices=[(s.value, s.text) for s in Street])
    chose = models.PositiveSmallIntegerField(choices=[(m.value, m.text) for m in Move])
    advice = models.PositiveSmallIntegerField(choices=[(m.value, m.text) for m in Move])
    grade = models.CharField(max_length=10, choices=[(g.value, g.value) for g in Grade])
    cost = models.FloatField()  # in big bets
    groups_off = models.PositiveSmallIntegerField(null=True)  # null after the flop
    leak = models.CharField(max_length=30, blank=True)
    label = models.CharField(max_length=40)  # as on the button
    explanation = models.TextField(blank=True)
    guide = models.CharField(max_length=8, blank=True)  # empty for the table's default
    missed = models.FloatField(default=0)  # what an adjustment would have won, in big bets
    adjustment = models.CharField(max_length=30, blank=True)
    sound_folds = models.FloatField(null=True)  # these two are null in an older coach's grade
    sound_raises = models.FloatField(null=True)
    gain = models.FloatField(null=True)  # on sound play, in big bets; null in an older grade too
    gain_error = models.FloatField(default=0)
    advice_seen = models.BooleanField(default=False)
    coach_version = models.PositiveSmallIntegerField()
    # An error comes back as a drill.
    drill_tries = models.PositiveIntegerField(default=0)
    drill_streak = models.PositiveIntegerField(default=0)
    drill_due = models.DateTimeField(null=True)

    class Meta:
        constraints = [UniqueConstraint(fields=["hand", "turn"], name="one_decision_a_turn")]
        indexes = [
            Index(fields=["hand", "street", "grade", "leak", "cost"], name="decisions_to_filter"),
            Index(fields=["leak", "hand", "street", "grade", "cost"], name="errors_to_search"),
            Index(
                fields=["adjustment", "hand", "street", "grade", "missed"], name="misses_to_search"
            ),
        ]
        ordering = ["turn"]

    def __str__(self) -> str:
        return f"{self.label}: {self.grade}"

    @property
    def graded(self) -> GradedDecision:
        return GradedDecision(*(getattr(self, name) for name in GradedDecision._fields))


class Appearance(models.Model):
    """A person in an imported hand: what they did, and how the hand's grades read them."""

    hand = models.ForeignKey(PlayedHand, models.CASCADE, related_name="appearances")
    name = models.TextField()
    read = models.CharField(max_length=20, blank=True)  # sliders; empty until it is graded
    hands = models.PositiveSmallIntegerField()  # 1, or 0 if the hand stops early
    tendencies = models.BinaryField(default=b"")  # coach.people.pack_tendencies
    tracked = models.BinaryField(default=b"")  # holdem.statistics.PlayCounts.pack

    class Meta:
        indexes = [Index(fields=["name", "hand"], name="people_to_search")]

    def __str__(self) -> str:
        return self.name
