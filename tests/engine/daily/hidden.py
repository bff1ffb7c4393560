"""The daily card's secrets. Each change gives a twin state, and the seats that may tell it from the first."""

from dataclasses import replace

from engine.daily import playing
from tests.engine.secret import Secret


def _replies(daily, game=None):
    return [
        (card, seat) for card in daily.open_cards for seat in card.replies if game in (None, card.deal.game)
    ]


def _changed(daily, card, seat, **changes):
    return daily.with_card(
        replace(card, replies={**card.replies, seat: replace(card.replies[seat], **changes)})
    )


def _who_knows(card, seat):
    return {
        seat,
        *(guess.reader for guess in card.guesses if guess.subject == seat and card.is_finished(guess)),
    }


def _other_answer(daily, chance):
    card, seat = chance.choice(_replies(daily, "caractere"))
    others = [value for value in playing.answers_open_to(card, seat) if (value,) != card.replies[seat].values]
    return _changed(daily, card, seat, values=(chance.choice(others),)), _who_knows(card, seat)


def _other_target(daily, chance):
    card, seat = chance.choice(_replies(daily, "profiler"))
    target = card.replies[seat].target % 6 + 1
    # Someone part way through knows that it is none of those that they have struck out.
    struck_it = {
        guess.reader for guess in card.guesses if guess.subject == seat and str(target) in guess.values
    }
    return _changed(daily, card, seat, target=target), _who_knows(card, seat) | struck_it


def _other_line(daily, chance):
    card, seat = chance.choice(_replies(daily))
    return _changed(daily, card, seat, line=f"{card.replies[seat].line}!"), _who_knows(card, seat)


def _guesses(daily):
    return [
        (card, guess) for card in daily.open_cards if card.deal.game == "caractere" for guess in card.guesses
    ]


def _other_guess(daily, chance):
    card, guess = chance.choice(_guesses(daily))
    other = next(value for value in playing.answers_open_to(card, guess.subject) if (value,) != guess.values)
    guesses = tuple(replace(one, values=(other,)) if one is guess else one for one in card.guesses)
    return daily.with_card(replace(card, guesses=guesses)), {guess.reader, guess.subject}


def _passes(daily):
    today = daily.today
    return [seat for seat in today.passed if not today.guesses_by(seat)] if today else []


def _no_pass(daily, chance):
    seat = chance.choice(_passes(daily))
    passed = tuple(other for other in daily.today.passed if other != seat)
    return daily.with_card(replace(daily.today, passed=passed)), {seat}


def _other_seed(daily, chance):
    today = daily.today
    yet_to_rate = {f"s{number}" for number in range(99) if today.awaits_answer(f"s{number}")}
    return daily.with_card(replace(today, seed=today.seed + 1)), yet_to_rate if today.target_of("") else set()


def _reading(field, game=None):
    return lambda daily: [getattr(card.replies[seat], field) for card, seat in _replies(daily, game)]


SECRETS = (
    Secret("answer", _reading("values", "caractere"), _other_answer),
    Secret("target", _reading("target", "profiler"), _other_target),
    Secret("line", _reading("line"), _other_line),
    Secret("guess", lambda daily: [guess.values for _, guess in _guesses(daily)], _other_guess),
    Secret("pass", _passes, _no_pass),
    Secret("seed", lambda daily: daily.today and [daily.today.seed], _other_seed),
)
