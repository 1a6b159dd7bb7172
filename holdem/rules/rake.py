"""The house's cut of a pot."""

from decimal import Decimal, InvalidOperation

from msgspec import Struct, structs

from holdem.errors import BadSetup, quoted
from holdem.money import CENTS, DOLLARS, Chips, Currency, plain_number

WHOLE = 10_000  # the basis points in a pot
_LARGEST = 10**12  # chips
_NEGATIVE = "The rake cannot be negative."


class Rake(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Once a flop is dealt: a share of the pot, rounded down and capped, and then the drop."""

    basis_points: int = 0  # hundredths of a percent
    cap: Chips = 0
    drop: Chips = 0
    step: Chips = 1  # the share is rounded down to a multiple of this

    def __post_init__(self) -> None:
        if min(self.basis_points, self.cap, self.drop, self.step - 1) < 0:
            raise BadSetup(_NEGATIVE)
        if self.basis_points > WHOLE:
            raise BadSetup("A rake of over 100% would be more than the pot.")
        if max(self.cap, self.drop, self.step) > _LARGEST:
            raise BadSetup("The rake's cap or drop is larger than any pot.")

    def __bool__(self) -> bool:
        return bool(self.drop or (self.basis_points and self.cap))

    def of(self, pot: Chips) -> Chips:
        """`pot` leaves out any uncalled bet. Short all-ins can make one smaller than the drop."""
        share = pot * self.basis_points // WHOLE
        return min(min(share - share % self.step, self.cap) + self.drop, pot)

    @property
    def needs_cents(self) -> bool:
        """For a rake in hundredths. A step of one is simply the smallest chip."""
        return bool(self.cap % 100 or self.drop % 100 or (self.step > 1 and self.step % 100))

    def from_hundredths(self, currency: Currency) -> "Rake":
        """To the nearest chip of that currency."""
        scale = 100 // currency.chips_per_unit
        cap, drop, step = ((n + scale // 2) // scale for n in (self.cap, self.drop, self.step))
        return Rake(self.basis_points, cap, drop, max(step, 1))

    def check_against(self, small_bet: Chips, currency: Currency) -> None:
        """If the smallest pot with a flop survives it, every larger one does."""
        if self.of(pot := 2 * small_bet) == pot:
            raise BadSetup(
                f"That rake could take the whole pot or more: two players who see a flop may have "
                f"only {currency.text(pot)} in it. Lower the percentage or the drop."
            )

    def numbers(self, currency: Currency) -> tuple[Decimal, Decimal, Decimal]:
        """The percentage, the cap and the drop, as `rake_from` takes them."""
        unit = currency.chips_per_unit
        return Decimal(self.basis_points) / 100, Decimal(self.cap) / unit, Decimal(self.drop) / unit

    def text(self, currency: Currency) -> str:
        """`10% up to $4, plus $1`."""
        steps = f" in steps of {currency.text(self.step)}," if self.step > 1 else ""
        percent = f"{self.numbers(currency)[0]}%{steps} up to {currency.text(self.cap)}"
        drop = currency.text(self.drop)
        if not (self.basis_points and self.cap):
            return f"{drop} a flop"
        return f"{percent}, plus {drop}" if self.drop else percent


NO_RAKE = Rake()


def rake_from(percent: Decimal, cap: Decimal, drop: Decimal, currency: Currency) -> Rake:
    """The cap and the drop are in the currency's units."""
    if min(percent, cap, drop) < 0:
        raise BadSetup(_NEGATIVE)
    if percent * 100 % 1:
        raise BadSetup("The rake's percentage has two decimal places at most.")
    for name, amount in (("cap", cap), ("drop", drop)):
        if amount * currency.chips_per_unit % 1:
            raise BadSetup(
                f"The rake's {name} of {amount} is not a whole number of chips. "
                f"The smallest chip here is {currency.text(1)}."
            )
    rake = Rake(int(percent * 100), *(int(each * currency.chips_per_unit) for each in (cap, drop)))
    if percent and not cap:
        raise BadSetup("Give the rake a cap, which is the most that its percentage can take.")
    if cap and not percent:
        raise BadSetup("The rake has a cap but no percentage. A flat charge goes in the drop.")
    return rake


def rake_json(rake: Rake, currency: Currency) -> dict[str, float | str] | None:
    if not rake:
        return None
    percent, cap, drop = map(float, rake.numbers(currency))
    step = currency.units(rake.step)
    return {"percent": percent, "cap": cap, "drop": drop, "step": step, "text": rake.text(currency)}


def write_rake(rake: Rake, currency: Currency) -> str:
    """For our own hand histories: `10,4,1`, or with a step, `5,3,0 by 0.25`."""
    step = f" by {Decimal(rake.step) / currency.chips_per_unit}" if rake.step > 1 else ""
    return ",".join(map(str, rake.numbers(currency))) + step


def read_rake(text: str) -> Rake:
    """What `write_rake` wrote, in hundredths."""
    numbers, _, step = text.partition(" by ")
    rake = parse_rake(numbers, CENTS)
    return structs.replace(rake, step=max(int(100 * _number(step)), 1)) if step else rake


def parse_rake(text: str, currency: Currency = DOLLARS) -> Rake:
    """`PERCENT,CAP,DROP`, such as `10,4,1` or `10%, $4, $1`, or `0` for none."""
    numbers = [_number(part) for part in text.split(",")]
    if numbers == [0]:
        return NO_RAKE
    if len(numbers) != 3:
        raise BadSetup(
            f"The rake {quoted(text)} needs three numbers, PERCENT,CAP,DROP, like 10,4,1 or "
            "2.5,3,0. Write a decimal with a point, and 0 for no rake."
        )
    return rake_from(numbers[0], numbers[1], numbers[2], currency)


def _number(text: str) -> Decimal:
    try:
        if abs(number := Decimal(plain_number(text.strip().removesuffix("%")))) <= _LARGEST:
            return number
    except InvalidOperation:
        pass
    raise BadSetup(f"The rake holds {quoted(text.strip())}, which is not a percentage or amount.")
