"""The post for a turn, as plain text. What matters most comes first, since a long post is cut short."""

from engine.actions import Who
from engine.daily.news import News
from engine.daily.view import CardView, ClosedCard, standing
from tui.languages.words import Words, everyone, signed, unquoted
from tui.pages.daily import drawing, times
from tui.pages.posts.wording import heading


def turn(words: Words, room_name: str, news: News, *, answers: bool) -> list[str]:
    """`answers` is whether the host still wants them. Each card must also have said so when it turned."""
    assert news.turned is not None
    lines = [heading(words, room_name, words("daily.todays_card")), *_card(words, news.turned)]
    if news.ended and (scores := drawing.score_lines(words, standing(news.ended), over=True)):
        period = news.ended.period
        lines += ["", words(f"daily.last.{period.kind}", day=times.day_and_month(words, period.first_day))]
        lines += scores
    for closed in news.closed:
        if closed.replies:
            lines += ["", *_how_it_went(words, closed)]
            lines += _answers(words, closed) if answers and closed.card.answers_posted else []
    return lines


def _card(words: Words, card: CardView) -> list[str]:
    if card.game == "profiler":
        characters = words.listed(words.card(one.text) for one in card.cards)
        title = words("labelled", label=words("profiler.name"), value=characters)
        return [title, *(f"• {words.card(phrase.text)}" for phrase in card.phrases)]
    [question] = card.cards
    return [words.card(question.text), *(f"• {words.card(choice.text)}" for choice in question.choices)]


def _how_it_went(words: Words, closed: ClosedCard) -> list[str]:
    card = closed.card
    subject = words("profiler.name") if card.game == "profiler" else words.card(card.cards[0].text)
    counts = [words("posts.says.answered", count=card.answered)]
    if closed.guesses and card.game == "profiler":
        points, best = (
            sum(guess.points for guess in closed.guesses),
            len(closed.guesses) * (len(card.cards) - 1),
        )
        counts.append(words("posts.says.struck", points=points, best=best))
    elif closed.guesses:
        right = sum(guess.right for guess in closed.guesses)
        counts.append(words("posts.says.guessed", right=right, total=len(closed.guesses)))
    return [words("posts.says.closed", day=drawing.dated(words, card), card=subject), " ".join(counts)]


def _answers(words: Words, closed: ClosedCard) -> list[str]:
    card = closed.card
    lines = [words("daily.most_named", who=everyone(closed.most_named))] if closed.most_named else []
    for seat, reply in closed.replies.items():
        if reply.target:
            ratings = words.listed(signed(int(value)) for value in reply.values)
            character = drawing.spelt(words, card, str(reply.target))
            lines.append(words("daily.rated", who=Who(seat), card=character, ratings=ratings))
        else:
            answer = unquoted(drawing.spelt(words, card, reply.values[0]))
            lines.append(words("caractere.truth", who=Who(seat), answer=answer))
    return lines
