"""Every kind of page, reached by choosing as a player would, with the hub in this process."""

from functools import partial
from random import Random

from engine.room.commands import Command, Verb
from server.access.visitor import cookie_key
from server.doors.web.caller import new_cookie
from tests.inprocess import finish
from tests.server.scrapbook.book import fill
from tui.browser import BROWSER
from tui.model.figures import Quote
from tui.pages.root import new_flow

FRIENDS = ("Ana", "Ben", "Cléo", "Dev", "Emi", "Finn")
CROWD = (
    *(
        "Marie-Bénédicte",
        "李小龙",
        "Zoë",
        "さくら🌸",
        "Maximilian-Josef",
        "Ана",
        "김민준",
        "Tom",
        "Mo",
        "Wojciech",
    ),
    *(
        "Alice",
        "Amir",
        "Anna",
        "Annabel",
        "ليلى",
        "<b>Bo</b>",
        "Oluwaseun",
        "Íñigo",
        "Jo",
        "WWWWWWWWWWWWWWWW",
    ),
)
WORDS = ("calm", "Calm", "serene", "Unternehmungslustig", "dramatic")
WEB = "https://play.example.org"
# These open a page, though not at once.
_ALSO_OPEN = ("link_device",)


class Visitor:
    """Someone at a flow of their own."""

    def __init__(self, parlour, language="en", cookie=None, **visitor):
        self.cookie, self.tab = cookie or new_cookie(), new_cookie()
        self.link = parlour.session(cookie_key(self.cookie), language=language, tab=self.tab, **visitor)
        finish(self.link.begin())
        self.flow = new_flow(self.link, BROWSER, {"language": language, "zone": "Europe/Paris"})
        self.link.listen(self.flow.stale)
        self._clock = parlour.clock

    @property
    def page(self):
        return self.flow.page()

    @property
    def room(self):
        return self.link.update().room

    def do(self, act):
        # Nobody here is told to slow down.
        self._clock.time += 0.2
        assert finish(self.flow.attempt(act)), self.flow.message
        return self

    def choose(self, *choice_ids):
        for choice_id in choice_ids:
            choice = self.page.find(choice_id)
            assert choice, f"{choice_id} is not among {[one.id for one in self.page.offered()]}"
            self.do(choice.act)
        return self

    def write(self, text):
        return self.do(lambda: self.page.entry.submit(text))

    def add_guest(self, name):
        return self.do(lambda: self.link.send(Command(Verb.ADD_PLAYER, name=name)))

    def set(self, **settings):
        for name, value in settings.items():
            self.do(lambda name=name, value=value: self.link.send(Command(Verb.SET, name=name, value=value)))
        return self


def gather(parlour, names, **options):
    parlour.hub.web_address = WEB
    host = Visitor(parlour, **options).write(names[0]).choose("new_room")
    return [host, *(Visitor(parlour, wants=host.room.code, **options).write(name) for name in names[1:])]


def kind_of(visitor):
    page, update = visitor.page, visitor.flow.update
    name = page.id.partition(":")[0]
    if page.table.shown and update.room.stage == "playing":
        view = update.room.game
        name = f"{'team' if getattr(view, 'team', None) else update.room.game_name}-{view.phase}"
        if question := getattr(view, "question", None):
            name += (
                ""
                if question.last_test
                else "-adjective"
                if question.card.adjective
                else f"-{question.card.kind}"
            )
        name += "".join("-ten" for one in page.figures if len(getattr(one, "cards", ())) == 10)
        name += "".join(f"-{one.mood}" for one in page.figures if getattr(one, "grand", False))
    elif page.table.shown and update.room.stage == "over":
        name += "-team-over" if getattr(update.room.game, "team", None) else "-over"
    elif name == getattr(update.room, "game_name", None):
        name += "-details"
    asks = "entry" if page.entry else "asked" if page.choices and page.table.shown else ""
    marks = ("screen" if update.shared_screen else "", "curtain" if page.turn.curtain else asks)
    return "-".join(filter(None, (name, *marks)))


class Walk:
    """Yields a name and a visitor for each kind of page, while they are looking at it."""

    def __init__(self, parlour, language="en"):
        self.parlour = parlour
        self.options = {"language": language}
        self._seen = set()
        self.chance = Random(1)

    def look(self, visitor, name=None, deep=True):
        name = name or kind_of(visitor)
        if name in self._seen:
            return
        self._seen.add(name)
        yield name, visitor
        flow = visitor.flow
        for choice in list(visitor.page.offered()) if deep else ():
            if getattr(choice.act, "func", None) == flow.dialogs.append or choice.id in _ALSO_OPEN:
                depth = len(flow.dialogs)
                visitor.do(choice.act)
                yield from self.look(visitor)
                del flow.dialogs[depth:]
                flow.rebuild()

    def around_the_games(self):
        parlour, options = self.parlour, self.options
        parlour.hub.web_address = WEB
        newcomer = Visitor(parlour, **options)
        yield from self.look(newcomer)
        yield from self.look(newcomer.write("Gus"))
        yield from self.look(Visitor(parlour, cookie=newcomer.cookie, **options))
        yield from self.look(newcomer.choose("practise_caractere"), "practice", deep=False)
        while not any(isinstance(figure, Quote) for figure in newcomer.page.figures):
            self.play_on([newcomer])
        yield from self.look(newcomer, "practice-about-a-bot", deep=False)
        host, guest = gather(parlour, FRIENDS[:2], **options)
        alone = Visitor(parlour, **options).write("Ida").choose("new_room")
        yield from self.look(alone, "lobby-alone", deep=False)
        yield from self.look(alone.choose("menu", "home"), "home-with-a-room", deep=False)
        code = guest.do(guest.link.make_link).link.update().link_code
        yield from self.look(Visitor(parlour, wants=code, **options), "mine-or-borrowed", deep=False)
        namesake = Visitor(parlour, wants=host.room.code, **options).write(FRIENDS[1])
        yield from self.look(namesake)
        yield from self.look(namesake.do(namesake.link.knock))
        yield from self.look(host, "lobby-knock")
        namesake.link.close()
        yield from self._own_cards(host)
        host.add_guest("Sam")
        host.set(game="caractere").choose("start")
        while not host.page.turn.curtain:
            self.play_on([host, guest])
        yield from self.look(host, deep=False)
        latecomer = Visitor(parlour, wants=host.room.code, **options).write("Hal")
        yield from self.look(latecomer, "watching", deep=False)
        yield from self.look(host.choose("menu", "pause"), "paused", deep=False)

    def _own_cards(self, host):
        yield from self.look(host.choose("cards", "write", "write:characters"), "writing")
        host.flow.show_only()
        host.flow.rebuild()
        yield from self.look(host.choose("cards", "paste", "write:characters"), "pasting")
        pasted = "Our caretaker\nThe neighbour's parrot\nour caretaker"
        yield from self.look(host.do(lambda: host.page.entry.paste(pasted)))
        host.choose("yes").do(host.page.choices[3].act)
        yield from self.look(host, "cards-written")
        host.flow.show_only()
        host.flow.rebuild()

    def game(self, names, **settings):
        self.players = players = gather(self.parlour, names, **self.options)
        host = players[0].set(**settings)
        screen = Visitor(self.parlour, wants=host.room.code, screen=True, **self.options)
        for at, line in enumerate(("Ready when you are", "I have been practising my poker face all week")):
            players[at].do(lambda at=at, line=line: players[at].flow.say(line))
        for visitor in (*players[:2], screen):
            yield from self.look(visitor)
        # The last to join keeps the lesson open.
        for player in players[:-1]:
            player.choose("put_lesson_away")
        host.choose("start")
        yield from self.look(players[-1], f"{host.room.game_name}-lesson", deep=False)
        while host.room.stage == "playing":
            awaited = [one for one in players if one.room.you in host.room.awaited]
            for visitor in (*awaited[:1], players[-1], screen):
                yield from self.look(visitor)
            if "profiler-voting-ten-asked" in self._seen and "run-off" not in self._seen:
                yield from self._tied_vote(players)
            self.play_on(players)
        for player in players[:2]:
            player.choose("bravo")
        seats = tuple(member.id for member in host.room.members)
        fill(self.parlour.store, host.room.code, seats, 40, 8, self.parlour.clock.date())
        for visitor in (host, screen):
            yield from self.look(visitor)
        yield from self.look(host.choose("scrapbook"), f"history-{host.room.game_name}")
        for part in ("moments", "games", "standings", "own_page"):
            yield from self.look(host.choose(part), f"scrapbook-{part}")
            host.do(host.page.back)

    def play_on(self, players):
        awaited = players[0].room.awaited
        player = next((one for one in players if one.room.you in awaited and one.page.turn.urgent), None)
        doubter = next((one for one in players if one.page.find("challenge")), None)
        if doubter and not any("debate" in name for name in self._seen):
            doubter.choose("wait" if doubter.page.find("wait") else "challenge")
        elif player is None:
            self.parlour.clock.next()
        elif player.page.entry:
            player.write(self.chance.choice(WORDS))
        else:
            player.do(self._move(player).act)

    def _move(self, player):
        page, room = player.page, player.room
        state = self.parlour.hub.rooms[room.code].room.match.state
        if page.default or not page.choices:
            return page.default or next(choice for choice in page.commands if choice.main)
        if room.game_name == "profiler" and not page.scale:
            return self._vote(player, state)
        if room.game.phase in ("last_answers", "last_guesses") and any(
            "last_failed" in one for one in self._seen
        ):
            return page.choices[0]
        if room.game.phase == "last_guesses":
            return page.choices[-1]
        return page.find("give_up") or self.chance.choice(page.choices[: None if page.scale else 2])

    def _vote(self, player, state):
        """Perfect rounds, then lost ones, in which the first to vote is right and outvoted."""
        page = player.page
        if any(prompt.kind == "call" and prompt.needed for prompt in player.room.prompts):
            return page.find("call")
        rounds_to_win = 4 if player.room.game.challenge_variant else 1
        errs = len(state.played) >= rounds_to_win and bool(player.room.game.vote.votes)
        target = state.phase.round.target
        return next((one for one in page.choices if (one.number == target) == errs), page.choices[0])

    def _tied_vote(self, players):
        """The guessers split evenly between the last two cards, and most of them ask to close the vote."""
        guessers = [one for one in players if one.page.choices]
        for at, guesser in enumerate(guessers):
            guesser.do(guesser.page.choices[-1 - at % 2 if at < len(guessers) // 2 * 2 else 0].act)
        yield from self.look(guessers[0], "split-vote", deep=False)
        for guesser in guessers:
            if not guesser.room.game.vote.run_off:
                guesser.choose("call")
        yield from self.look(guessers[0], "run-off", deep=False)

    def a_month_later(self):
        """The last room plays again, which gives each person a chart."""
        host = self.players[0]
        self.parlour.clock.set_forward += 31 * 24 * 3600
        host.do(host.flow.show_only).choose("rematch")
        while host.room.stage == "playing":
            self.play_on(self.players)
        yield from self.look(host.choose("scrapbook", "own_page"), "own-page-a-month-later", deep=False)

    def daily_cards(self, names):
        """Everybody answers each card and guesses the others, until both games' cards have come up."""
        players = gather(self.parlour, names, **self.options)
        host = players[0].choose("today")
        yield from self.look(host, "daily-off", deep=False)
        host.choose("daily_game=both", "start")
        for _ in range(7):
            for player in (*players, host):
                player.do(player.flow.show_only).choose("today")
                while (page := player.page).table.shown:
                    shows = "-".join(sorted({type(figure).__name__ for figure in page.figures}))
                    yield from self.look(player, f"daily-{page.id.split(':')[3]}-{shows}", deep=False)
                    player.do((page.default or (page.entry.finish if page.entry else page.choices[0])).act)
            yield from self.look(host, "daily-results", deep=False)
            if any("Characters" in name for name in self._seen):
                break
            host.do(partial(host.link.daily.turn_now, host.link.daily.view(None).turned))
        yield from self.look(host.choose("play", "menu", "home"), "home-with-a-card", deep=False)

    def usual(self):
        yield from self.around_the_games()
        yield from self.game(FRIENDS, game="profiler")
        # A question that is answered in a word comes up only in some games.
        for _ in range(8):
            if "caractere-judging-adjective-asked" not in self._seen:
                yield from self.game(FRIENDS, game="caractere")
        assert "caractere-judging-adjective-asked" in self._seen
        yield from self.game(FRIENDS[:3], game="caractere")
        yield from self.a_month_later()
        yield from self.daily_cards(FRIENDS[:4])

    def crowded(self):
        yield from self.game(CROWD, game="profiler", variant="challenge")
        yield from self.game(CROWD, game="caractere")
