"""Table options: other readings of the book."""

from tablewright.engine.questions import Form
from tablewright.games.ten_million_ad.state import Options
from tablewright.props import readings

_READINGS = {
    "length": ("How long is the game?", {"war": "Until the planet is decided", "single": "One campaign"}),
    "squad_lines": ("Has the squad unit damage lines?", {"no": "No", "yes": "Yes, beside each character's"}),
    "least_damage": ("The least damage of an attack in range", {"zero": "0", "one": "1"}),
    "unit_order": ("Units mark their lines", {"any": "In any order", "printed": "In printed order"}),
    "hospital": ("Size lost to Walking wounded", {"lost": "Stays lost", "restored": "Returns in hospital"}),
    "protection": ("Tough and armour together", {"single": "−1 damage", "stack": "−2 damage"}),
    "kits": ("Medi-kits", {"spent": "Are used up", "reusable": "Work once a scene on each patient"}),
    "ep_cap": ("An EP's +1", {"under": "Falls under the +5 cap", "after": "Is added after the cap"}),
}


def options_form(current: Options | None = None) -> Form[Options]:
    return readings.form(_READINGS, current or Options())


def describe_options(options: Options) -> dict[str, str]:
    return readings.described(_READINGS, options)
