"""Any view as lines of coloured text: boards, cards, scores, the log and the result."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from feltwork.engine.log import UNSEEN_MOVE
from feltwork.terminal.boards import draw_board, draw_grid
from feltwork.terminal.maps import draw_map
from feltwork.terminal.styles import player_style, seat_name, team_of, words
from feltwork.terminal.symbols import Symbols, is_paint

View = dict[str, Any]

_MOST_SHOWN = 48
"""Of a common pile's cards or a list's items. A player's own cards are all shown."""
_MOST_DETAILED = 6
_LEAST_BESIDE = 30
"""The columns that must be left beside a board for the scores to go there."""


def draw_table(view: View, console: Console) -> RenderableType:
    """The boards, with the players and all else beside them or, if there is no room, below."""
    painter = _Painter(view, coloured=console.color_system is not None and not console.no_color)
    details = Group(*painter.details())
    boards = [line for name, grid in painter.grids for line in painter.board(name, grid, console.width)]
    if not boards:
        return details
    board_width = max(line.cell_len for line in boards)
    if board_width + _LEAST_BESIDE > console.width:
        return Group(*boards, Text(), details)
    layout = Table.grid(padding=(0, 3))
    layout.add_column(width=board_width, no_wrap=True)
    layout.add_row(Group(*boards), details)
    return layout


def draw_log(entries: list[dict[str, Any]]) -> list[Text]:
    """A line for each entry. Moves stand out from their consequences."""
    lines: list[Text] = []
    for earlier, entry in zip([None, *entries], entries, strict=False):
        if entry["kind"] == "card" and earlier and earlier["text"].endswith(UNSEEN_MOVE):
            lines[-1] = words(f"{earlier['text'].removesuffix(UNSEEN_MOVE)} moves: {entry['text']}")
        elif entry["kind"] in ("move", "departure"):
            lines.append(words(entry["text"]))
        else:
            lines.append(words(f"  {entry['text']}", "dim"))
    return lines


def card_texts(node: Any) -> dict[str, str]:
    """What is written on each card in sight within a part of a view, by the card's name."""
    if isinstance(node, list):
        return {name: text for part in node for name, text in card_texts(part).items()}
    if not isinstance(node, dict):
        return {}
    if node.get("kind") != "card":
        return card_texts(list(node.values()))
    written = {**node.get("extras", {}), **node["fields"], **node.get("front", {})}
    text = next((text for key, text in written.items() if key.casefold() == "text" and text), None)
    return {} if text is None else {node["name"]: text}


def draw_result(view: View) -> Text:
    """One line on how the game ended."""
    result = view["result"]
    if result is None:
        return Text("The game is not over.")
    winners = Text(" and ").join(seat_name(view, seat) for seat in result["winners"])
    if not result["winners"]:
        line = Text("A draw" if result["tied"] else "Nobody wins", "bold")
    elif result["tied"]:
        line = winners + " draw"
    else:
        line = winners + (" wins" if len(result["winners"]) == 1 else " win")
    if result["reason"]:
        line += words(f": {result['reason'].rstrip('.')}")
    if any(result["scores"]):
        line += f". Scores by seat: {', '.join(map(_number, result['scores']))}"
    return line + "."


def _number(value: float) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def _states(node: dict[str, Any]) -> list[str]:
    states = [state for state in ("tapped", "suspended") if node.get(state)]
    return states + ([] if "face_up" not in node else ["face up" if node["face_up"] else "face down"])


def _unseen(back: dict[str, Any]) -> str:
    """What is known of a card that the seat has not seen."""
    known = _states(back) + ([next(iter(back["back"].values()))] if "back" in back else [])
    if "could_be" in back:
        known.append(" or ".join(back["could_be"]))
    elif "cannot_be" in back:
        known.append(f"not {', '.join(back['cannot_be'])}")
    return f"? ({'; '.join(known)})" if known else "?"


def _remembered(zone: dict[str, Any], backs: list[str]) -> str:
    """What is known of all the unseen cards in a zone."""
    holds = zone.get("holds", {})
    listed = ", ".join(name if count == 1 else f"{count} {name}" for name, count in holds.items())
    if sum(holds.values()) == len(backs):
        return f" ({listed})"
    return (f", among them {listed}" if holds else "") + (backs[0][1:] if len(set(backs)) == 1 else "")


class _Painter:
    def __init__(self, view: View, coloured: bool) -> None:
        self.view, self.coloured = view, coloured
        self.grids: list[tuple[str, dict[str, Any]]] = []
        """The boards that were met, to be drawn apart."""

    def details(self) -> Iterator[RenderableType]:
        view, players = self.view, self.view["players"]
        has_scores = any(player["score"] for player in players)
        # As with scores, a count that is 0 for everyone tells nothing.
        idle = {
            field
            for player in players[1:2]
            for field in player["fields"]
            if all(other["fields"].get(field) == 0 for other in players)
        }
        for index, player in enumerate(players):
            line = words(player["name"], f"bold {player_style(view, index)}")
            line = Text.assemble("> " if player["seat"] in view["to_play"] else "  ", line)
            if has_scores:
                line += words(f"  {_number(player['score'])}")
            team = team_of(view, player["seat"])
            if "teams" in view:
                seats = (f"[{seat}]" if seat == player["seat"] else str(seat) for seat in team)
                line.append(f"  seat{'s' * (len(team) > 1)} {' '.join(seats)}", "dim")
            if view["seat"] in team:
                line.append("  (you)" if len(team) == 1 else f"  (you are {view['seat']})", "dim")
            if player["team"] is not None and any(other["team"] != player["team"] for other in players):
                line += Text.assemble("  team ", self._inline(player["team"]), style="dim")
            if player["eliminated"]:
                line.append("  (out)", "dim")
            if player["seat"] in view["departed"]:
                line.append("  (has left)", "dim")
            yield line
            shown = {field: node for field, node in player["fields"].items() if field not in idle}
            for field in self._fields(shown, f"{player['name']}'s "):
                yield Padding(field, (0, 0, 0, 4), expand=False)
        yield from self._fields(view["state"], "")
        if view["rules"]:
            yield Text.assemble(("rules in force: ", "dim"), self._listed(view["rules"]))

    def _fields(self, fields: dict[str, Any], owner: str) -> Iterator[Text]:
        for field, node in fields.items():
            label = field.replace("_", " ")
            kind = node.get("kind") if isinstance(node, dict) else None
            if kind in ("grid", "board"):
                layers = [
                    each for each in fields.values() if isinstance(each, dict) and each.get("on") == field
                ]
                self.grids += [] if "on" in node else [(owner + label, node | {"layers": layers})]
                yield from self._fields(node["fields"] if kind == "board" else {}, owner)
            elif kind == "order" and node["reversed"]:
                yield Text("play is reversed", "italic")
            elif node is True:
                yield words(label, "italic")
            elif not (
                node is None or node is False or node == [] or kind == "order" or self._is_roster(node)
            ):
                yield Text.assemble(words(f"{label}: ", "dim"), self._inline(node))

    def _is_roster(self, node: Any) -> bool:
        """Whether a value only lists the players, who are shown already."""
        if not isinstance(node, list) or not all(isinstance(part, dict) for part in node):
            return False
        return [part.get("index") for part in node] == list(range(len(self.view["players"])))

    def _inline(self, node: Any) -> Text:
        if isinstance(node, list):
            return Text.assemble("[", self._listed(node), "]")
        if not isinstance(node, dict):
            return words("-" if node is None else _number(node))
        match node["kind"]:
            case "player":
                return words(node["name"], player_style(self.view, node["index"]))
            case "back":
                return words(_unseen(node), "dim")
            case "secret":
                known = node.get("could_be", [node["value"]] if "value" in node else ["?"])
                return Text.assemble("[", Text(" or ").join(map(self._inline, known)), "]", style="bold")
            case "die":
                return Text.assemble("[", self._inline(node["value"]), "]", style="bold")
            case "zone":
                return self._zone(node)
            case "map":
                pairs = [self._inline(key) + ": " + self._inline(value) for key, value in node["entries"]]
                if pairs and all(isinstance(value, dict) for _, value in node["entries"]):
                    return Text("\n    ").join([Text(), *pairs])
                return Text.assemble("{", Text(", ").join(pairs), "}")
            case "order":
                return words(self.view["players"][node["current"]]["name"])
            case "grid" | "board":
                self.grids.append((node["name"] or f"board {len(self.grids) + 1}", node))
                return words(self.grids[-1][0])
        return self._named(node)

    def _named(self, node: dict[str, Any]) -> Text:
        name = node.get("name") or node["type"]
        fields = node.get("fields", {})
        if node["kind"] == "card":
            # A card called "Red 7" need not say that it is red and that its value is 7.
            obvious = {name.casefold(), *name.casefold().split()}
            fields = {
                field: value
                for field, value in fields.items()
                if value and field != "text" and str(value).casefold() not in obvious and not is_paint(value)
            }
        particulars = Text(", ").join(
            words(f"{field.replace('_', ' ')} ") + self._inline(value) for field, value in fields.items()
        )
        label = Text.assemble(words(name, "bold" if node["kind"] == "card" else ""))
        if states := _states(node):
            label += Text(f" [{', '.join(states)}]", "italic")
        return label + Text.assemble(" (", particulars, ")", style="dim") if fields else label

    def _listed(self, nodes: list[Any]) -> Text:
        parts = [self._inline(node) for node in nodes[:_MOST_SHOWN]]
        more = len(nodes) - len(parts)
        return Text(", ").join([*parts, Text(f"and {more} more", "dim")] if more else parts)

    def _zone(self, zone: dict[str, Any]) -> Text:
        faces = [card for card in zone["cards"] if card["kind"] == "card"]
        unseen = zone["count"] - len(faces)
        runs = [(card, len(list(copies))) for card, copies in groupby(faces)]
        # Of a large common pile, the top matters most; below it names will do.
        brief = zone["owner"] is None and len(runs) > _MOST_DETAILED
        shown = runs[-_MOST_SHOWN:] if brief else runs
        parts = [
            Text(f"{count} \N{MULTIPLICATION SIGN} " if count > 1 else "")
            + (words(card["name"]) if brief and card is not runs[-1][0] else self._named(card))
            for card, count in shown
        ]
        if len(shown) < len(runs):
            parts.insert(0, Text(f"{sum(count for _, count in runs[: -len(shown)])} more", "dim"))
        backs = [_unseen(card) for card in zone["cards"] if card["kind"] == "back"]
        if len(set(backs)) > 1 and zone["count"] <= _MOST_DETAILED:
            # Moves name such cards by their places.
            return Text("\n    ").join(
                [
                    Text(),
                    *(Text(f"#{place} ") + self._inline(card) for place, card in enumerate(zone["cards"], 1)),
                ]
            )
        if unseen:
            parts.append(Text(f"{unseen} face down") + words(_remembered(zone, backs), "dim"))
        return Text(", ").join(parts) if parts else Text("empty", "dim")

    def board(self, name: str, node: dict[str, Any], width: int) -> Iterator[Text]:
        if len(self.grids) > 1:
            yield words(name, "dim")
        symbols = Symbols(self.view, self.coloured, self._inline)
        if node.get("layers"):
            yield from draw_map(node, node["layers"], symbols, width)
            return
        yield from draw_grid(node, symbols) if node["kind"] == "grid" else draw_board(node, symbols, width)
