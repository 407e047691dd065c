"""Commands that start games and make moves."""

import re
from collections.abc import Sequence
from typing import Any

import click

from castdice.cli.client import Client
from castdice.cli.completion import complete_box, complete_game
from castdice.cli.root import castdice, connect, json_option, report
from castdice.cli.scene import draw_state
from castdice.refusal import Refusal
from castdice.words import bare

words_argument = click.argument("words", nargs=-1, metavar="[FACE]...")


def act(method: str, path: str, body: object, as_json: bool) -> None:
    """Change the table, and show how it then stands."""
    report(connect().call(method, path, body), as_json, draw_state)


def _move(as_json: bool, move: str, **fields: object) -> None:
    act("POST", "/api/moves", {"move": move, **fields}, as_json)


def split_game(client: Client, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The game and the words after it, since `drop dead Ann` is as likely as `drop-dead Ann`."""
    ids = {bare(game["id"]) for game in client.call("GET", "/api/rules")["games"]}
    lengths = range(min(len(words), 4), 1, -1)
    length = next((n for n in lengths if bare(words[n - 1]) and bare("".join(words[:n])) in ids), 1)
    return " ".join(words[:length]), words[length:]


def _names(words: Sequence[str]) -> list[str]:
    """ "Ann, Raj" and "Ann,Raj" are two players. An empty word stays, to be refused."""
    return [
        name
        for word in words
        for name in re.split("[,，]", word)
        if name.strip() or not word.strip()
    ]


@castdice.command()
@click.argument("words", nargs=-1, metavar="GAME [PLAYER]...", shell_complete=complete_game)
@click.option("--rounds", type=int, metavar="N", help="Play this many rounds.")
@click.option("--target", type=int, metavar="N", help="Race to this total.")
@click.option("--joker", metavar="forced|free", help="Yahtzee: where an extra Yahtzee may go.")
@click.option("--opening", type=int, metavar="N", help="Farkle: the least first bank; 0 for none.")
@click.option("--count", type=int, metavar="N", help="Free dice: how many, 1 to 12.")
@click.option("--sides", metavar="N", help="Free dice: 4, 6, 8, 10, 12 or 20.")
@click.option("--sums", multiple=True, metavar="NAME", help="This player adds up their throws.")
@click.option("--real-dice", is_flag=True, help="Throw real dice and type them in.")
@json_option
def new(words: Sequence[str], sums: Sequence[str], as_json: bool, **options: Any) -> None:
    """Start a game, with these players or those at the table. An unfinished game is kept."""
    game, players = split_game(connect(start=True), words)
    options["sums"] = _names(sums) or None
    body = {"game": game, "players": _names(players), "options": options}
    act("POST", "/api/games", body, as_json)


@castdice.command()
@json_option
def rematch(as_json: bool) -> None:
    """Play the same game again; the next player goes first."""
    act("POST", "/api/rematch", None, as_json)


@castdice.command()
@json_option
def show(as_json: bool) -> None:
    """Show the table."""
    act("GET", "/api/state", None, as_json)


@castdice.command()
@words_argument
@click.option("--count", type=int, metavar="N", help="Free dice: roll this many from now on.")
@json_option
def roll(words: Sequence[str], count: int | None, as_json: bool) -> None:
    """Roll the dice. With real dice, give the faces that were thrown.

    Before any game has begun, this starts the free dice.
    """
    try:
        if count is not None:
            connect().call("POST", "/api/moves", {"move": "count", "number": count})
        _move(as_json, "roll", typed=" ".join(words))
    except Refusal as refusal:
        if refusal.code != "no-game" or words:
            raise
        connect().call("POST", "/api/games", {"game": "dice", "options": {"count": count}})
        _move(as_json, "roll")


@castdice.command()
@words_argument
@json_option
def keep(words: Sequence[str], as_json: bool) -> None:
    """Keep the dice with these faces, and release the others."""
    _move(as_json, "keep", typed=" ".join(words))


@castdice.command()
@click.argument("box", nargs=-1, shell_complete=complete_box)
@json_option
def score(box: Sequence[str], as_json: bool) -> None:
    """Fill a box of the score card."""
    _move(as_json, "score", box=" ".join(box))


@castdice.command()
@click.argument("player")
@click.argument("box", nargs=-1, shell_complete=complete_box)
@json_option
def rescore(player: str, box: Sequence[str], as_json: bool) -> None:
    """Move a player's last score to another box, until they roll again."""
    _move(as_json, "rescore", player=player, box=" ".join(box))


def _number_move(move: str, help_text: str) -> None:
    @castdice.command(move, help=help_text)
    @click.argument("number", type=int)
    @json_option
    def command(number: int, as_json: bool) -> None:
        _move(as_json, move, number=number)


def _plain_move(move: str, help_text: str) -> None:
    @castdice.command(move, help=help_text)
    @json_option
    def command(as_json: bool) -> None:
        _move(as_json, move)


_number_move("answer", "Give the sum of a throw, for a player who does the sums.")
_number_move("count", "Change the number of free dice.")
_plain_move("bank", "Bank this turn’s points, in Pig and Farkle.")
_plain_move("pass", "Pass the free dice to the next player.")
_plain_move("undo", "Take back the last move. A roll by the table stands.")
_plain_move("skip", "Skip a sum. It costs no points.")
_plain_move("end", "End the game now, with the totals as they stand.")
