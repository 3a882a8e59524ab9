"""Rolling any notation."""

from regelverk.core.dice import sum_of
from regelverk.core.model import NotationText, Number, Reply, Request
from regelverk.core.notation import parse
from regelverk.core.table import Table


class DiceRoll(Request, frozen=True):
    notation: NotationText
    """The dice, such as `2d6+1`, `2T6+1`, `2W6 + 1`, `d%`, `T66` or `1d20-1d4`: at most 200, of up to 1,000 sides."""


class DiceRollResult(Reply, frozen=True):
    """What the dice came to."""

    notation: NotationText
    """The notation in its one spelling."""
    total: Number
    """The sum."""


def roll(request: DiceRoll, table: Table) -> DiceRollResult:
    """Rolls any dice and adds them up.

    Subtracted dice are an entry of their own in `rolls`, marked `subtracted`. Each D66 or D666 has one too.
    """
    dice = sum_of(parse(request.notation, "/notation", subtracted_dice=True))
    total = table.read("roll", dice)
    table.say("dice.sum", notation=dice.text, total=total)
    return DiceRollResult(dice.text, total)
