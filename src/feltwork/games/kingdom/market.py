"""Reading the sheet, and working out which piles a game uses."""

from feltwork import Card, FeltworkError, Pile, read_cards
from feltwork.games._spelling import suggestion
from feltwork.games.kingdom import cards, effects
from feltwork.games.kingdom.cards import Holding

BASICS = ("Penny", "Shilling", "Sovereign", "Croft", "Parish", "Shire", "Blight")
"""The piles of every game."""
MARKET_SIZE = 10
FIRST_MARKET = "Alehouse,Assayer,Chandler,Joiner,Portcullis,Press Gang,Quayside,Surveyor,Thatcher,Winnower"

KINDS = {
    name: kind
    for name, kind in (vars(cards) | vars(effects)).items()
    if isinstance(kind, type) and issubclass(kind, Holding)
}
"""The sheet's Kind column names a class."""


class MarketError(FeltworkError):
    """The `market` option cannot be laid out."""


class Stock(Card):
    """The columns that say how many copies of a card are used."""

    pile: tuple[int, int, int]
    """For two, three and four players."""
    dealt: int = 0
    """To each player, on top of those."""


def read_piles(players: int) -> tuple[dict[str, Pile[Holding]], list[Holding]]:
    """Every pile by its name, and the cards to copy for a starting deck."""
    piles, starters = {}, []
    for card, stock in zip(read_cards("cards.csv", KINDS), read_cards("cards.csv", Stock), strict=True):
        piles[card.name] = Pile((card.copy() for _ in range(stock.pile[players - 2])), card.name)
        starters += [card] * stock.dealt
    return piles, starters


def named_piles(market: str, known: list[str]) -> list[str]:
    """The names in the `market` option, as the sheet spells them."""
    spellings = {name.casefold(): name for name in known}
    named: list[str] = []
    for written in [] if market.casefold() == "random" else map(str.strip, market.split(",")):
        name = spellings.get(written.casefold())
        if name is None:
            raise MarketError(
                f"The option market cannot have {written!r}.{suggestion(written, known)} "
                f"Write random, or up to {MARKET_SIZE} of these with commas between: {', '.join(known)}."
            )
        if name in named:
            raise MarketError(f"The option market names {name} twice.")
        named.append(name)
    if len(named) > MARKET_SIZE:
        raise MarketError(f"The option market names {len(named)} piles, and the most is {MARKET_SIZE}.")
    return named
