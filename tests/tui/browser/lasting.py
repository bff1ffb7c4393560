"""The pages of a room that has been lived in, which only days, mishaps or a second device bring up."""

from functools import partial

from server.posts.replies import Outcome
from server.sessions.posts import start_posting
from tests.inprocess import finish
from tests.server.daily.days import wake_at
from tests.server.scrapbook.book import DAY, fill
from tests.tui.browser.walk import FRIENDS, Visitor, gather

# Nothing is sent there: `_send` stands in for the service.
CHAT = "http://127.0.0.1:9"
_LINE = "And I would do it all again tomorrow."


class LastingRoom:
    def __init__(self, walk):
        self.walk, self.parlour, self.options = walk, walk.parlour, walk.options
        self.players = gather(self.parlour, FRIENDS, **self.options)
        self.host = self.players[0]
        self._trouble = ""

    def pages(self):
        self.host.choose("menu", "this_room", "name_room").write("The Lisbon lot")
        for part in (
            self._cards,
            self._daily_card,
            self._scrapbook,
            self._posts,
            self._devices,
            self._moderation,
            self._shared_phone,
        ):
            yield from part()

    def _at(self, name, visitor, *choice_ids):
        """From the room's own page."""
        visitor.do(visitor.flow.show_only).choose(*choice_ids)
        yield name, visitor

    def _newcomer(self, **options):
        return Visitor(self.parlour, **self.options, **options)

    def _cards(self):
        host = self.host
        yield from self._at("named-lobby", host)
        yield from self._at("work-style", host, "put_lesson_away", "game=caractere", "style=work")
        yield from self._at("questions", host, "style=friends", "cards", "shelf=questions")
        yield "card-left-out", host.do(host.page.choices[2].act)
        yield "cards-left-out", host.choose("shelf=out")
        yield "no-cards-of-ours", host.choose("shelf=ours")
        yield "cards-found", host.choose("search").write("ge")

    def _daily_card(self):
        host, guest = self.players[:2]
        yield from self._at("daily-off-for-a-guest", guest, "today")
        yield from self._at("daily-first-card", host, "today", "start")
        self._play(host)
        yield "daily-first-here", host
        screen = self._newcomer(wants=host.room.code, screen=True)
        yield "daily-first-screen", screen
        yield "home-with-a-card-waiting", guest.do(guest.link.go_home)
        guest.do(guest.page.choices[0].act)
        for _ in range(9):
            for player in (*self.players[1:], host):
                self._play(player)
            wake_at(self.parlour, self.parlour.clock.date() + DAY)
        for player in (*self.players[1:], host):
            self._play(player)
        yield "daily-second-week", host
        yield "daily-second-week-screen", screen
        screen.link.close()
        yield "daily-share", host.choose("daily_share")
        yield from self._at("daily-past", host, "today", "daily_past")
        yield "daily-open-card", host.do(host.page.choices[0].act)
        host.do(host.page.back)
        yield "daily-closed-card", host.do(host.page.choices[-1].act)
        host.do(host.page.choices[1].act)
        yield from self._at("kept-of-you", guest)
        yield "kept-of-you-listed", guest.choose("kept_of_you")
        yield from self._at("daily-settings", host, "today", "daily_settings")
        for name in ("days", "hour", "zone"):
            yield from self._at(f"daily-{name}", host, "today", "daily_settings", f"daily_{name}")
        yield "daily-zones", host.write("Santa")

    def _play(self, player):
        player.do(player.flow.show_only).choose("today")
        while (page := player.page).table.shown:
            if page.entry:
                player.write(_LINE)
            else:
                player.do((page.default or self.walk.chance.choice(page.choices[:2])).act)

    def _scrapbook(self):
        host, clock = self.host, self.parlour.clock
        clock.set_forward += 150 * DAY
        seats = tuple(member.id for member in host.room.members)
        fill(self.parlour.store, host.room.code, seats, 140, 12, clock.date())
        yield from self._at("full-scrapbook", host, "scrapbook")
        yield "standings", host.choose("standings")
        yield from self._at("own-page", host, "scrapbook", "own_page")
        yield from self._at("kept-moments", host, "scrapbook", "moments")
        yield "moment-to-share", host.do(host.page.choices[0].act).choose("share_moment")
        yield from self._at("years", host, "scrapbook", "years")
        host.do(host.page.choices[0].act)
        screen = self._newcomer(wants=host.room.code, screen=True)
        while host.page.id.startswith("review"):
            shows = "-".join(type(figure).__name__ for figure in host.page.figures)
            yield from self.walk.look(host, f"review-{shows}", deep=False)
            yield from self.walk.look(screen, f"review-{shows}-screen", deep=False)
            host.choose("continue")
        screen.link.close()
        for _ in range(12):
            wake_at(self.parlour, clock.date() + DAY)
        yield from self._at("daily-rests", host, "today")

    async def _send(self, address, message):
        return Outcome(self._trouble)

    def _posts(self):
        host, there = self.host, ("menu", "this_room", "posts")
        start_posting(self.parlour.hub, self._send)
        yield from self._at("posts-off", host, *there)
        yield "posts-address", host.choose("posts_address")
        yield "posts-on", host.write(f"{CHAT}/services/T0/B0/secret")
        yield from self._at("invitation-to-post", host, "invite")
        self._trouble = "gone"
        host.do(host.flow.show_only).choose(*there)
        finish(host.flow.attempt(host.page.find("posts_test").act))
        yield "posts-failing", host
        yield from self._at("lobby-with-failing-posts", host)
        host.choose(*there, "posts_remove", "yes")
        self.parlour.hub.outbox.stop()

    def _devices(self):
        host, guest = self.players[:2]
        yield from self._at("way-back-made", host, "menu", "you", "way_back", "yes")

        def code_of(visitor):
            return visitor.do(visitor.link.make_link).link.update().link_code

        guest.do(guest.link.go_home)
        yield "linking-on-a-friends-phone", guest.do(partial(guest.link.join, code_of(host)))
        guest.do(guest.link.go_home).choose("new_room")
        yield "home-with-two-rooms", guest.do(guest.link.go_home)
        guest.do(partial(guest.link.join, host.room.code))
        self.players[2] = laptop = self._newcomer(wants=code_of(self.players[2])).choose("mine")
        yield from self._at("two-devices", laptop, "menu", "you", "devices")
        yield "signing-out", laptop.do(laptop.page.choices[-1].act)
        self.players[2] = borrower = self._newcomer(wants=code_of(laptop)).choose("borrowed")
        yield from self._at("borrowed", borrower, "menu", "you")

    def _moderation(self):
        host, pest = self.host, self.players[-1]
        about = ("menu", "players", f"member:{pest.room.you}")
        pest.do(partial(pest.flow.say, "Buy my course on reading people, now at half the price"))
        yield from self._at("another-member", host, *about)
        yield "report", host.choose("report")
        yield "report-sure", host.do(host.page.choices[0].act)
        yield from self._at("keep-out-sure", host, *about, "keep_out")
        yield "their-writings", host.choose("yes")
        yield from self._at("players-after-keeping-out", host, "menu", "players")
        yield "kept-out", host.choose("kept_out")
        yield from self._at("departed", host, "menu", "players", "departed")
        yield "one-who-left", host.do(host.page.choices[0].act)
        yield from self._at("guarded-room", host, "menu", "this_room")
        stranger = self._newcomer(wants=host.room.code).write("Gus")
        yield "guarded-door", stranger
        yield "newcomer-knocking", stranger.choose("knock")
        yield from self._at("lobby-with-a-newcomer", host)
        yield "newcomer-at-the-door", host.choose("let_in")
        host.choose("no")

    def _shared_phone(self):
        host = self.host.add_guest("Jo")
        yield from self._at("whose-go", host, "today", "start")
        yield "daily-curtain", host.do(host.page.choices[1].act)
        host.do(host.flow.show_only).choose("start")
        while not (host.page.turn.curtain and host.page.find("pass_to")):
            self.walk.play_on(self.players[:-1])
        yield "curtain-with-two-to-answer", host
        yield "leaving-a-card-out", host.choose("menu", "this_game", "leave_out")
