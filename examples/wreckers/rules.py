"""Wreckers, a game of hidden roles. The rules for players are in rules.md."""

from enum import Enum
from typing import NamedTuple

from feltwork import Card, Deck, Game, Hand, Look, Pile, Player, TurnOrder, option

NAMES = ("Ada", "Bram", "Cora", "Digory", "Elowen", "Finn", "Gwen", "Hugh", "Isla", "Jory")
# By the number of players: how many are wreckers, and the size of each night's watch.
WRECKERS = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
WATCHES = {
    5: (2, 3, 2, 3, 3),
    6: (2, 3, 4, 3, 4),
    7: (2, 3, 3, 4, 4),
    8: (3, 4, 4, 5, 5),
    9: (3, 4, 4, 5, 5),
    10: (3, 4, 4, 5, 5),
}


class Side(Enum):
    KEEPERS = "keepers"
    WRECKERS = "wreckers"


class Vote(Enum):
    AYE = "aye"
    NAY = "nay"


class Role(Card):
    side: Side
    text: str


class Deed(Card):
    text: str


class Villager(Player):
    role: Hand[Role]
    deeds: Hand[Deed]
    vote: Vote | None = None
    has_spied: bool = False

    @property
    def team(self) -> Side:
        return self.role.top.side

    @property
    def faction(self) -> Role:
        return self.role.top


class Night(NamedTuple):
    watch: tuple[Villager, ...]
    doused: int
    wreck: bool


class Wreckers(Game):
    """Bring three ships home, though some who keep the light would rather see them on the rocks."""

    players: int = option(5, minimum=5, maximum=10, help="How many live in the village.")
    spyglass: bool = option(True, help="Whether the spyglass is used, from the second night on.")

    village: TurnOrder[Villager]
    roles: Deck[Role]
    lamp: Deck[Deed]
    last_night: Pile[Deed]
    box: Deck[Deed]
    watch: list[Villager]
    nights: list[Night]
    refusals: int = 0
    spy: Villager | None = None

    def setup(self) -> None:
        self.village = TurnOrder(Villager(name) for name in NAMES[: self.players])
        wreckers = WRECKERS[self.players]
        self.roles = Deck(
            [
                Role("Lookout", side=Side.KEEPERS, text="You know the wreckers, all but the Squire."),
                Role("Squire", side=Side.WRECKERS, text="The Lookout takes you for a keeper."),
                Role("Cutthroat", side=Side.WRECKERS, text="If the ships come home, name the Lookout."),
            ]
        )
        for _ in range(wreckers - 2):
            self.roles.add(Role("Wrecker", side=Side.WRECKERS, text="Wreck three ships."))
        for _ in range(self.players - wreckers - 1):
            self.roles.add(Role("Keeper", side=Side.KEEPERS, text="Bring three ships home."))

    def begin(self) -> None:
        self.roles.shuffle()
        self.roles.deal([villager.role for villager in self.village])
        wreckers, lookout = self.all_of(Side.WRECKERS), self.the("Lookout")
        for wrecker in wreckers:
            self.peek(wrecker, [other.role.top for other in wreckers])
        for villager in self.village.others(lookout):
            self.hint(villager.role, is_plain_to_see, to=lookout)
            if is_plain_to_see(villager.role.top):
                self.log(f"You see that {villager} is a wrecker", to=lookout)
        self.village.start_at_random()
        self.spy = self.village.previous if self.spyglass else None

    def turn(self) -> None:
        warden, size = self.village.current, WATCHES[self.players][len(self.nights)]
        self.watch = self.choose_several(
            warden, self.village, f"Name a watch of {size}", least=size, most=size
        )
        if self.is_approved():
            self.refusals = 0
            self.keep_watch()
        else:
            self.refusals += 1
            if self.refusals == 5:
                self.finish(Side.WRECKERS, "nobody kept watch")
        self.watch = []
        self.village.advance()

    def is_approved(self) -> bool:
        names = ", ".join(villager.name for villager in self.watch)
        self.log(f"{self.village.current} proposes {names}")
        votes = self.choose_together(self.village, lambda _: Vote, f"Send {names} to the light?")
        for villager, vote in zip(self.village, votes, strict=True):
            villager.vote = vote
        ayes, nays = votes.count(Vote.AYE), votes.count(Vote.NAY)
        self.log(f"The watch is {'sent' if ayes > nays else 'refused'}, with {ayes} for and {nays} against")
        return ayes > nays

    def keep_watch(self) -> None:
        doused = self.play_deeds()
        wreck = doused >= (2 if self.players >= 7 and len(self.nights) == 3 else 1)
        self.nights.append(Night(tuple(self.watch), doused, wreck))
        self.log(f"{doused} doused the light, and the ship {'is wrecked' if wreck else 'comes home'}")
        wrecks = sum(night.wreck for night in self.nights)
        if wrecks == 3:
            self.finish(Side.WRECKERS, "three ships were wrecked")
        if len(self.nights) - wrecks == 3:
            self.last_guess()
        if self.spy is not None and len(self.nights) >= 2:
            self.use_spyglass(self.spy)

    def play_deeds(self) -> int:
        """Each of the watch puts one card in the lamp. Gives how many doused it."""
        for villager in self.watch:
            villager.deeds.add(Deed("Tend", text="The light burns."))
            villager.deeds.add(Deed("Douse", text="The light goes out. Only a wrecker may play this."))
        deeds = self.choose_together(
            self.watch,
            lambda villager: villager.deeds,
            "Tend the light, or douse it",
            legal=lambda villager, deed: deed.name == "Tend" or villager.team is Side.WRECKERS,
        )
        self.box.take_all(self.last_night)
        self.lamp.take_all(deeds)
        for villager in self.watch:
            self.box.take_all(villager.deeds)
        self.lamp.shuffle()
        self.last_night.take_all(self.lamp)
        return sum(deed.name == "Douse" for deed in self.last_night)

    def use_spyglass(self, spy: Villager) -> None:
        spy.has_spied = True
        suspects = [villager for villager in self.village if not villager.has_spied]
        suspect = self.choose(spy, suspects, "Turn the spyglass on someone")
        self.hint(suspect.role, lambda role: role.side, to=spy)
        self.log(f"You see that {suspect} is one of the {suspect.team.value}", to=spy)
        claim = self.choose(spy, Side, f"Say, truly or not, which side {suspect} is on")
        self.log(f"{spy} says that {suspect} is one of the {claim.value}")
        self.spy = suspect

    def last_guess(self) -> None:
        cutthroat = self.the("Cutthroat")
        self.reveal(cutthroat.role)
        guess = self.choose(cutthroat, self.all_of(Side.KEEPERS), "Name the Lookout")
        if guess is self.the("Lookout"):
            self.finish(Side.WRECKERS, "the Lookout was found")
        self.finish(Side.KEEPERS, "three ships came home")

    def finish(self, side: Side, reason: str) -> None:
        for villager in self.village:
            self.reveal(villager.role)
        self.win(self.all_of(side), reason)

    def all_of(self, side: Side) -> list[Villager]:
        return [villager for villager in self.village if villager.team is side]

    def the(self, role: str) -> Villager:
        return next(villager for villager in self.village if villager.role.top.name == role)

    def is_possible(self) -> bool:
        """What anyone can work out: a watch had a wrecker for each Douse."""
        return all(
            sum(villager.team is Side.WRECKERS for villager in night.watch) >= night.doused
            for night in self.nights
        )

    def dress(self, look: Look) -> None:
        look.hide("score", "has_spied", "roles", "lamp", "box")


def is_plain_to_see(role: Role) -> bool:
    return role.side is Side.WRECKERS and role.name != "Squire"
