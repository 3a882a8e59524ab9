"""The one list of operations."""

from regelverk.brp.game import GAME as BRP
from regelverk.core.names import nearest
from regelverk.core.operation import Catalog
from regelverk.core.refusal import CODES, Refusal, quoted
from regelverk.core.voice import TITLES, Voice
from regelverk.core.wording import LANGUAGES, Rule, Wording
from regelverk.darkspace.game import GAME as DARK_SPACE
from regelverk.engine.catalogs import english_summaries
from regelverk.engine.endpoint import Endpoint
from regelverk.noir.game import GAME as NOIR
from regelverk.plain.game import GAME as PLAIN

REVISION = 4
"""Raise this when a corrected rule changes the result or the rolls of any request."""

GAMES = (BRP, NOIR, DARK_SPACE, PLAIN)

ENDPOINTS = {operation.route: Endpoint(game, operation) for game in GAMES for operation in game.operations}

ODDS_ENDPOINTS = {f"/odds{route}": endpoint for route, endpoint in ENDPOINTS.items() if endpoint.operation.odds}

FIGHT_ROUTES = [route for route, endpoint in ENDPOINTS.items() if endpoint.operation.referee]

SIMULATION_ENDPOINTS = {f"/simulate{route}": ENDPOINTS[route] for route in FIGHT_ROUTES}

_TITLES = {TITLES: {code: {"en": title} for code, (status, title) in CODES.items() if status in (409, 422)}}

_TABLES = [catalog for game in GAMES for catalog in game.catalogs]

WORDING = Wording(
    ["regelverk.core", "regelverk.geometry", "regelverk.fight", *(game.package for game in GAMES)],
    [_TITLES, english_summaries(_TABLES), *(game.terms for game in GAMES)],
)

VOICES = {(language, values): Voice(WORDING, language, values) for language in LANGUAGES for values in (False, True)}
"""By language, and whether they give keys and values."""

ENGLISH = VOICES["en", False]

RULES = Catalog("/rules", "list_rules", "Every rule, with its basis", Rule, list(WORDING.rules.values()))

CATALOGS = {catalog.route: catalog for catalog in [RULES, *_TABLES]}


def no_such_route(route: str, known: list[str], what: str = "route") -> Refusal:
    near = "".join(f" Did you mean {each}?" for each in nearest(route, known, most=1))
    return Refusal("not_found", f"There is no {what} {quoted(route)}.{near}")
