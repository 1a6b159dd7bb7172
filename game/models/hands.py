from django.db import models
from django.db.models import Index, Sum, UniqueConstraint
from django.urls import reverse
from msgspec import json

from bots.profile import parse_profile
from coach import analysis
from coach.grading.grades import Grade
from coach.grading.hands import CoachedHand, coached_hand
from coach.report.decisions import GradedDecision
from game.models.sessions import Session
from game.training import Dealt
from game.training.coaching import with_coach
from game.training.dealt import replayed
from game.training.seen import Observed
from holdem.cards import Cards, parse_cards
from holdem.histories.packed import unpack
from holdem.histories.table_rakes import with_suggested_rake
from holdem.lazy import cached_property
from holdem.rules import NO_RAKE, Move, Rake, Seat, Street


class PlayedHand(models.Model):
    UNGRADED = 0

    session = models.ForeignKey(Session, models.CASCADE, related_name="hands")
    number = models.PositiveIntegerField()
    # A training hand has these.
    stacks = models.JSONField(default=list)  # by chair, before the blinds
    moves = models.TextField(blank=True)  # the player's, a letter each
    net = models.BigIntegerField(null=True)  # null until the hand is over
    seen = models.JSONField(default=list)  # game.training.seen.Seen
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
    counts = models.JSONField(default=dict)  # coach.report.rows

    class Meta:
        constraints = [UniqueConstraint(fields=["session", "number"], name="one_hand_a_number")]
        indexes = [Index(fields=["session", "graded_by", "cost"], name="hands_to_list_or_grade")]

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
        return list(self.decisions.all()) if self.moves else []

    def replay(self, moves: str | None = None) -> Dealt:
        """As it stands, or as it would after those moves."""
        session, moves = self.session, self.moves if moves is None else moves
        deal = session.table, session.seed, self.number, tuple(self.stacks)
        return replayed(*deal, moves, tuple(self.seen))

    @property
    def suggested_rake(self) -> Rake:
        return json.decode(self.rake, type=Rake) if self.rake else NO_RAKE

    def coached(self) -> CoachedHand:
        if self.record is None:
            session = self.session
            guides = tuple(session.guide_or_default(each.guide) for each in self.decisions.all())
            return with_coach(self.replay(), session.table, session.names, guides)
        people = self.appearances.all()
        if self.is_waiting:  # as its next grades will be
            reads = self.session.visitor.reads_of([each.name for each in people])
        else:
            reads = {each.name: parse_profile(each.read) for each in people if each.read}
        record = with_suggested_rake(unpack(self.record), self.suggested_rake)
        return coached_hand(record, self.record["hero"], reads)

    def unknown_seats(self) -> tuple[dict[Seat, Observed], dict[Seat, str]]:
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
    advice_seen = models.BooleanField(default=False)
    coach_version = models.PositiveSmallIntegerField()
    # An error comes back as a drill.
    drill_tries = models.PositiveIntegerField(default=0)
    drill_streak = models.PositiveIntegerField(default=0)
    drill_due = models.DateTimeField(null=True)

    class Meta:
        constraints = [UniqueConstraint(fields=["hand", "turn"], name="one_decision_a_turn")]
        indexes = [Index(fields=["hand", "street", "grade", "leak"], name="decisions_to_filter")]
        ordering = ["turn"]

    def __str__(self) -> str:
        return f"{self.label}: {self.grade}"

    @property
    def graded(self) -> GradedDecision:
        return GradedDecision(*(getattr(self, name) for name in GradedDecision._fields))


class GradesSoFar(models.Model):
    """The first grades of a hand that is too long to grade in one request."""

    hand = models.OneToOneField(PlayedHand, models.CASCADE, related_name="grades_so_far")
    basis = models.TextField()  # the coach's version, rake and reads, which may change midway
    grades = models.JSONField()  # each a coach.report.decisions.GradedDecision

    def __str__(self) -> str:
        return f"{len(self.grades)} grades"


class Appearance(models.Model):
    """A person in an imported hand: what they did, and how the hand's grades read them."""

    hand = models.ForeignKey(PlayedHand, models.CASCADE, related_name="appearances")
    name = models.TextField(db_index=True)
    read = models.CharField(max_length=20, blank=True)  # sliders; empty until it is graded
    table_size = models.PositiveSmallIntegerField()
    # As in coach.statistics.ActionCounts.
    hands = models.PositiveSmallIntegerField()
    asked = models.PositiveSmallIntegerField()
    played = models.PositiveSmallIntegerField()
    raised = models.PositiveSmallIntegerField()
    bets = models.PositiveIntegerField()
    calls = models.PositiveIntegerField()
    tendencies = models.BinaryField(default=b"")  # coach.people.pack_tendencies
    tracked = models.BinaryField(default=b"")  # coach.tracker.pack_tracked

    def __str__(self) -> str:
        return self.name


class Tally(models.Model):
    """The counts of a block of hands added up, so that the report need not read every hand."""

    HANDS = 50

    session = models.ForeignKey(Session, models.CASCADE, related_name="tallies")
    block = models.PositiveIntegerField()  # the hands' numbers, divided by HANDS
    assisted = models.BooleanField()
    counts = models.JSONField()
    curve = models.JSONField()  # each hand's net and then its cost, in big bets

    class Meta:
        constraints = [
            UniqueConstraint(fields=["session", "block", "assisted"], name="one_tally_a_block")
        ]

    def __str__(self) -> str:
        return f"Block {self.block}"
