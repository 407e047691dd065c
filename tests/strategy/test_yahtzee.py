import random
import statistics

import pytest
import yatzy_solver
from pytest import approx

from benchmarks.computer_players import yahtzee_scores
from castdice.games.yahtzee_card import BOXES, Card, find_box, legal_scores
from castdice.strategy import solved
from castdice.table.play import in_force
from tests.games.test_yahtzee import PEER_BOXES, PEER_VARIANTS, fill


@pytest.fixture
def coach(strategy):
    return strategy("yahtzee")


def hint(coach, table, *throws):
    table.roll(*throws)
    return coach.hint(table.play.game).choices


def test_the_expected_scores(coach):
    assert coach.valuer("forced").projected(Card()) == approx(254.587729, abs=5e-4)
    assert coach.valuer("free").projected(Card()) == approx(254.589609, abs=5e-4)


@pytest.mark.parametrize(
    ("dice", "keep", "expected"),
    [("11666", (6, 6, 6), 265.1134), ("11236", (6,), 249.8285), ("11346", (4,), 249.8793)],
)
def test_first_rolls(coach, table, dice, keep, expected):
    best = hint(coach, table.new("yahtzee", "Ann"), dice)[0]
    assert (best.move, best.faces, best.expected) == ("keep", keep, approx(expected, abs=1e-3))


@pytest.mark.parametrize(
    ("box", "expected"),
    [("ones", 2.106481), ("fh", 9.153620), ("large", 10.612742), ("chance", 70 / 3)],
)
def test_the_last_box(coach, box, expected):
    card = Card(tuple(None if number == find_box(box) else 0 for number in range(13)))
    assert coach.valuer("forced").projected(card) == approx(expected, abs=1e-4)


@pytest.mark.parametrize("joker", PEER_VARIANTS)
def test_every_option_agrees_with_the_independent_solver(coach, joker):
    variant, valuer = yatzy_solver.Variant(PEER_VARIANTS[joker]), coach.valuer(joker)
    peer_solver, chance = yatzy_solver.Solver.build(variant), random.Random(joker)
    for _ in range(60):
        card, peer = Card(), yatzy_solver.Game(variant)
        while not peer.is_over:
            hand = sorted(chance.choices(range(1, 7), k=5))
            hand = [chance.choice(hand)] * 5 if chance.random() < 0.3 else hand
            for rolls in (1, 2, 3):
                dice = " ".join(map(str, hand))
                theirs = peer_solver.option_values(
                    f"dice {dice} | rolls {3 - rolls} | {peer.state}"
                )
                ours = {
                    f"keep {' '.join(map(str, o.keep)) or '-'}"
                    if o.box is None
                    else f"score {PEER_BOXES[o.box]}": o.value - card.total
                    for o in valuer.options(card, tuple(hand), rolls)
                }
                assert ours == approx(dict(theirs), abs=0.001)
            box = chance.choice(list(legal_scores(card.filled, hand, joker)))
            card = card.written(box, hand, joker)
            peer.score(hand, PEER_BOXES[box])


def test_a_hint_gives_a_reason_and_what_the_others_cost(coach, table):
    best, second, *_ = hint(coach, table.new("yahtzee", "Ann"), "23455")
    assert (best.label, best.reason) == ("Keep 2 3 4 5", "56% to make Large Straight")
    assert second.cost == approx(best.expected - second.expected, abs=1e-3)


def test_the_chance_of_a_yahtzee_when_chasing_it(coach):
    chances = {bar.label: bar.value for bar in coach.table().bars}
    assert chances["Yahtzee"] == approx(347897 / 7558272, abs=1e-6)


def test_a_damaged_or_outdated_cache_is_rebuilt(tmp_path, monkeypatch, caplog):
    def solves():
        caplog.clear()
        table = solved.solved_table.__wrapped__("yahtzee_solver", "forced", tmp_path)
        assert table[0] == approx(254.5877, abs=1e-3)
        return bool(caplog.messages)

    caplog.set_level("INFO", "castdice")
    assert (solves(), solves()) == (True, False)
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:200] + b"\xff" * 8 + file.read_bytes()[208:])
    assert (solves(), solves()) == (True, False)
    monkeypatch.setattr(solved, "_source_digest", lambda: b"other rules")
    assert solves()


@pytest.mark.parametrize(("level", "average"), [("easy", 170), ("good", 220), ("perfect", 254.6)])
def test_the_computer_players_strength(coach, level, average):
    assert statistics.mean(yahtzee_scores(coach, level, 200)) == approx(average, abs=11)


def review_of(coach, table):
    moves = [entry.move for _, entry in in_force(table.journal.entries(table.play.id))]
    return coach.review(table.play.setup.start(), moves, table.play.setup.names)


def test_par_plus_luck_minus_mistakes_is_the_score(coach, table):
    scene = table.new("yahtzee", "Ann", "Zoë").play_on()
    review = review_of(coach, table)
    for player, reviewed in zip(scene.players, review.players, strict=True):
        assert review.par + reviewed.luck - reviewed.mistakes == approx(player.total, abs=1e-9)
        costs = [slip.cost for slip in reviewed.costliest]
        assert costs == sorted(costs, reverse=True)
        assert reviewed.mistakes > sum(costs) > 0


def test_following_the_coach_makes_no_mistakes(coach, table):
    table.new("yahtzee", "Ann")
    while not table.scene.over:
        best = coach.hint(table.play.game).choices[0]
        table.do(best.move, faces=best.faces, box=best.box)
        if best.move == "keep":
            table.do("roll")
    (ann,) = review_of(coach, table).players
    assert (ann.mistakes, ann.costliest) == (0, ())
    assert ann.luck == approx(table.scene.players[0].total - 254.6)


def reroll(table, keep, throw):
    table.do("keep", typed=keep)
    table.roll(throw)


def worst_slip(coach, table, box):
    table.do("score", box=box)
    table.do("end")
    return review_of(coach, table).costliest[0]


class TestClassicMistakes:
    @pytest.fixture
    def table(self, table):
        return table.new("yahtzee", "Ann")

    def test_zeroing_yahtzee(self, coach, table):
        table.roll("12346", "12346", "11246")
        assert worst_slip(coach, table, "yahtzee").kind == "zeroing Yahtzee too early"

    def test_breaking_a_made_hand(self, coach, table):
        table.roll("23456")
        reroll(table, "6", "6666")
        slip = worst_slip(coach, table, "yahtzee")
        assert (slip.kind, slip.better) == ("breaking a made hand", "Score Large Straight")

    def test_not_releasing(self, coach, table):
        table.roll("11246")
        reroll(table, "11", "666")
        reroll(table, "11", "111")
        slip = worst_slip(coach, table, "yahtzee")
        assert (slip.kind, slip.dice) == ("not releasing kept dice", (1, 1, 6, 6, 6))

    def test_letting_the_bonus_go(self, coach, table):
        table.roll("12346")
        reroll(table, "6", "6612")
        reroll(table, "666", "65")
        assert worst_slip(coach, table, "4 of a kind").kind == "letting the upper bonus go"

    def test_a_score_that_the_host_moved_is_no_mistake(self, coach, table):
        fill(table, "23456 ones")
        table.do("rescore", player=0, box=BOXES[find_box("large")].id)
        table.do("end")
        assert review_of(coach, table).players[0].mistakes == 0
