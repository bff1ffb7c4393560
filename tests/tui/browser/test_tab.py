"""What one open page is sent, and what its messages do."""

import json
from base64 import b64encode
from itertools import permutations
from random import Random

import pytest

from tests.inprocess import finish
from tests.tui.browser.walk import FRIENDS, Visitor, gather
from tui.browser import messages, shapes
from tui.browser.drawing import draw
from tui.browser.layout import lay_out
from tui.browser.pawns import arrange_pawns
from tui.browser.tab import Tab
from tui.model.figures import Board, Pawn, Square
from tui.model.page import Choice, Entry, Page, Table
from tui.model.people import Person

HOSTILE = '<img src=x onerror="a">{{7*7}}'


class Open:
    def __init__(self, parlour, visitor):
        self.tab, self._clock = Tab(visitor.flow), parlour.clock
        self.first = self.news()

    def news(self):
        self.tab.flow.stale()
        return self.tab.news(self._clock.now())

    def send(self, kind, **fields):
        return finish(self.tab.hear(messages.read(json.dumps({"kind": kind, **fields}))))


@pytest.fixture
def dealt(parlour):
    players = gather(parlour, FRIENDS[:4])
    players[0].choose("start")
    return players


def test_nothing_is_sent_while_only_the_clock_runs(parlour, dealt):
    ana = Open(parlour, dealt[0])
    assert ana.first["clock"]["running"]
    parlour.clock.advance(3)
    assert ana.news() == {}


def test_the_clock_is_sent_as_time_left_when_it_stops_and_starts(parlour, dealt):
    ben = Open(parlour, dealt[1])
    parlour.clock.advance(10)
    dealt[0].choose("menu", "pause")
    stopped = ben.news()["clock"]
    assert stopped == {"left": pytest.approx(ben.first["clock"]["left"] - 10, abs=1), "running": False}
    dealt[0].choose("resume")
    assert ben.news()["clock"] == {**stopped, "running": True}


def test_a_line_of_chat_sends_that_line_alone(parlour, dealt):
    ana, ben = (Open(parlour, player) for player in dealt[:2])
    assert ben.send("say", text="Who is number four?")
    news = ana.news()
    assert set(news) == {"order", "parts"}
    ((line,),) = [parts.values() for parts in news["parts"].values()]
    assert "Who is number four?" in line


def test_someone_elses_move_leaves_the_cards_unsent(parlour, dealt):
    ana = Open(parlour, dealt[0])
    dealt[1].choose("ready")
    assert set(ana.news()["parts"]) <= {"people", "glance", "status"}


def test_a_table_shares_one_drawing_of_its_cards(parlour, dealt):
    ana, ben = (Open(parlour, player).first["parts"]["body"]["Characters"] for player in dealt[:2])
    assert ana is ben


def test_a_message_is_shown_once(parlour, dealt):
    ana = Open(parlour, dealt[0])
    assert not ana.send("choose", page=ana.first["state"]["page"], id="no such choice")
    assert "toast" in ana.news()
    assert "toast" not in ana.news()


def test_players_text_stays_text(parlour):
    host, guest = gather(parlour, ("<i>'Ana\"", "Ben"))
    host.choose("cards", "write", "write:characters").write(HOSTILE).do(host.flow.close)
    screen = Visitor(parlour, wants=host.room.code, screen=True)
    host.do(lambda: host.flow.say(HOSTILE))
    for visitor in (host, guest, screen):
        sent = "".join(
            html for parts in Open(parlour, visitor).first["parts"].values() for html in parts.values()
        )
        assert "&lt;img src=x onerror=&#34;a&#34;&gt;{{7*7}}" in sent
        assert "<img" not in sent
        assert "<i>" not in sent


def test_a_shared_device_chooses_who_speaks_but_only_among_its_own(parlour):
    host, guest = gather(parlour, FRIENDS[:2])
    host.choose("add_player").write("Sam")
    ana = Open(parlour, host)
    for seat in (host.flow.update.held[1].seat, guest.room.you):
        ana.send("speaker", text=seat)
        assert ana.send("say", text="Me again")
        ana.news()
        assert host.flow.chat(1)[0].speaker == "Sam"


@pytest.mark.parametrize("rows", [2, 3])
def test_twenty_pawns_never_overlap_and_keep_their_order_on_the_board(rows):
    squares, chance = (Square("ego", "plain", "", ""),) * 24, Random(1)
    for places in ([0] * 20, [23] * 20, range(20), *(chance.choices(range(24), k=20) for _ in range(30))):
        pawns = tuple(Pawn(Person(str(at), "A", "A", 0), square, ()) for at, square in enumerate(places))
        columns, spots, *_ = arrange_pawns(Board(squares, pawns, "", ""), rows, 16)
        width = 100 / columns - 0.05
        assert all(width / 2 <= spot.across <= 100 - width / 2 for spot in spots.values())
        for one, other in permutations(pawns, 2):
            here, there = spots[one.person.id], spots[other.person.id]
            assert here.row != there.row or abs(here.across - there.across) >= width
            assert one.square >= other.square or here.across < there.across


def test_a_dialog_is_reopened_by_its_trail_and_nothing_else_is_repeated(parlour):
    host, _ = gather(parlour, FRIENDS[:2])
    ana = Open(parlour, host)
    for choice_id in ("scrapbook", "cards", "write", "write:ego"):
        assert ana.send("choose", page=shapes.digest(host.page.id), id=choice_id)
    trail, writing = ana.news()["state"]["trail"], host.page.id
    assert trail == ["cards", "write", "write:ego"]

    for sent, leads_to in ((trail, writing), (["start", "menu"], "lobby:True"), (["menu", "home"], "menu")):
        host.do(host.flow.show_only)
        Tab(host.flow).reopen(sent)
        assert (host.page.id, host.room.stage) == (leads_to, "lobby")


def test_a_reload_comes_back_to_a_daily_card_that_opened_by_itself(parlour):
    host, guest = gather(parlour, FRIENDS[:2])
    host.choose("today", "start")
    guest.do(guest.link.go_home).do(guest.page.choices[0].act)
    assert guest.page.id.startswith("daily")
    assert Tab(guest.flow).news(0)["state"]["trail"] == ["today"]


@pytest.fixture
def uploading(parlour):
    """Sends a piece to a page that takes files, and the files that it has been given."""
    visitor, files = Visitor(parlour).write("Ana"), []
    entry = Entry("file", str, "Add", upload=lambda *file: files.append(file))
    assert visitor.page.id == "home"
    visitor.do(visitor.flow.open(lambda _: Page("file", "Cards", entry=entry)))
    tab = Open(parlour, visitor)

    def send(at, data, last=False):
        page, data = tab.first["state"]["page"], b64encode(data).decode()
        return tab.send("piece", page=page, name="ours.csv", at=at, data=data, last=last)

    return send, files


def test_a_file_is_put_together_from_its_pieces_and_never_with_a_gap(uploading):
    send, files = uploading
    assert send(0, b"given up")
    assert send(0, b"\xff\xfe")
    assert send(2, b"A\0", last=True)
    assert send(0, b"one")
    assert not send(6, b"three", last=True)
    assert files == [("ours.csv", b"\xff\xfeA\0")]


def test_a_file_past_the_limit_is_refused(uploading):
    send, files = uploading
    assert all(send(at, bytes(40_000)) for at in range(0, 1_000_000, 40_000))
    assert not send(1_000_000, b"x", last=True)
    assert not files


def test_each_message_carries_one_more_piece_of_a_download(parlour, dealt):
    ana = Open(parlour, dealt[0])
    dealt[0].flow.download = "big.html", "x" * 130_000
    pieces = [ana.news()["download"] for _ in range(3)]
    assert [(len(piece["text"]), piece["last"]) for piece in pieces] == [
        (60_000, False),
        (60_000, False),
        (10_000, True),
    ]
    assert ana.news() == {}


def test_a_qr_code_has_a_margin_of_four_modules():
    side, path = shapes.qr_path("https://play.example.org/BCDFGH")
    assert path.startswith("M4 4.5h7")
    assert side == 25 + 2 * 4


def test_a_list_in_a_text_is_a_real_list():
    html = draw("paragraphs", "en", ("Two games:", "- one", "- two", "", "Enjoy"))
    assert html == '<div class="text"><p>Two games:</p><ul><li>one</li><li>two</li></ul><p>Enjoy</p></div>'


def test_whatever_is_done_to_a_message_it_is_read_or_called_malformed():
    good = [
        {"kind": "hello", "version": "1", "path": "/BCDFGH", "fragment": "", "tab": "t", "again": True},
        {"kind": "choose", "page": "1", "id": "vote:1"},
        {"kind": "piece", "page": "1", "name": "é", "at": 0, "data": "QQpC", "last": True},
        {"kind": "say", "text": "😂"},
        {"kind": "ping"},
    ]
    odd = (None, True, -1, 1e308, 10**400, "", "\ud800", "x" * 2000, [], [[]], {}, {"kind": "ping"}, "hello")
    chance, outcomes = Random(1), {True: 0, False: 0}
    for _ in range(5000):
        fields = dict(chance.choice(good))
        if chance.random() < 0.5:
            fields[chance.choice((*fields, "__class__"))] = chance.choice(odd)
        data = bytearray(json.dumps(fields).encode())
        for _ in range(chance.choice((0, 0, 1, 5))):
            at = chance.randrange(len(data) + 1)
            data[at : at + chance.randrange(3)] = chance.choice((chance.randbytes(2), b'"', b"\\", b"{", b""))
        try:
            message = messages.read(data.decode(errors="replace"))
        except messages.Malformed:
            outcomes[False] += 1
        else:
            outcomes[True] += 1
            # A lone surrogate would get this far, and then fail to be written anywhere.
            assert json.dumps(message.model_dump(mode="json"), ensure_ascii=False).encode()
    assert min(outcomes.values()) > 1000


def test_the_challenge_stands_out_and_the_wait_for_it_does_not():
    commands = [Choice(name, name, str, main=True) for name in ("challenge", "wait")]
    dock = lay_out(Page("scored", "Caractère", commands=commands, table=Table(shown=True)), "en")["dock"]
    assert 'class="big" data-choice="challenge"' in dock["mains"]
    assert 'class="big second" data-choice="wait"' in dock["mains"]
