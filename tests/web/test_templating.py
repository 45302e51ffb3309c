"""A translated template must give exactly what Jinja itself does."""

import jinja2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from tablewright.web.templating import Templates
from tablewright.web.translation import Translation, Untranslatable

SOURCES = {
    "parts": """{% set mark = "!" %}{% macro bold(x, end=mark, twice=end * 2) %}<b>{{ x }}{{ twice }}</b>{% endmacro %}
{% macro down(n) %}{{ n }}{{ down(n - 1) if n }}{% endmacro %}""",
    "called": "{% macro box() %}[{{ caller() }}]{% endmacro %}{% macro shown(x) %}{% call box() %}{{ x }}{% endcall %}"
    "{% endmacro %}",
    "inner": "{% set value = value ~ '>' %}{{ value }}{{ n }}",
    "text": """{% set block %}<i>{{ value }}</i>{% endset %}
{{ value }} {{ "<" ~ value ~ 1 }} {{ block ~ value }} {{ (block ~ value)|length }} {{ same(value) }} {{ "<&>" }}
{{ "<" if value }} {{ value ~ "'" if not value else block }} {{ ("a" if value)|length }} {{ value|string|upper }}""",
    "macros": """{% from "parts" import bold as b, down %}{% import "called" as other %}
{{ b(value) }} {{ b(value, end="<") }} {{ b(*[value, "&"]) }} {{ b(**{"x": 1}) }}
{{ down(3) }} {{ other.shown(value) }}""",
    "reading": """{{ box.items()|list }} {{ box.inside }} {{ box["inside"] }}
{{ box.absent is defined }} {{ gone is defined }}
{{ box.absent|default(value) }} {{ [value, 2, 3][::2]|join("<") }} {{ [box]|map(attribute="inside")|first }}
{{ 1 < 2 <= 2 }} {{ value in [value] }} {{ -(7 // 2) ** 2 % 5 }} {{ value and "x" or "y" }} {{ (1,)|length }}""",
    "scopes": """{% set kept = value %}
{% for n in (1, 2, 3) %}{{ kept }}{% if n == 2 %}{% set kept = n %}{% elif n > 2 %}!{% endif %}{{ kept }}{% endfor %}
{{ kept }}{% for n in (1, 2) %}{% include "inner" %}{% endfor %}{{ value }}
{% if value %}{% set late = 1 %}{% endif %}{{ late is defined }}""",
    "loops": """{% for a, (b, c) in [(1, (2, value)), (0, (3, 4))] if a %}{{ loop.index }}{{ b }}{{ c }}{% endfor %}
{% for row in "ab" %}{{ loop.first }}{% for _ in "cd" %}{{ loop.index0 }}{{ loop.last }}{% endfor %}{{ loop.index }}
{% endfor %}
{% for n in (1, 2) if n > 2 %}{{ n }}{% else %}{{ value }}{% endfor %}
{% for n in (1,) %}{{ n }}{% else %}?{% endfor %}""",
    "missing": "{{ box.absent }}",
}
templates = Templates([])
templates.loader = jinja2.DictLoader(SOURCES)
texts = st.text("<>&'\"a ½")


@pytest.mark.parametrize("name", ["text", "macros", "reading", "scopes", "loops"])
@settings(derandomize=True, max_examples=40, deadline=None)
@given(texts | texts.map(Markup) | st.integers() | st.booleans() | st.none() | st.lists(texts, max_size=2))
def test_a_translation_gives_what_jinja_gives(name, value):
    values = {"value": value, "box": {"inside": value, "items": 1}, "same": lambda x: x}
    function = templates.function(name)
    assert function.__code__.co_filename == f"<template {name}>"
    assert function(**values) == templates.get_template(name).render(values)


def test_a_call_block_is_left_to_jinja():
    with pytest.raises(Untranslatable):
        Translation(templates, "called", None)
    assert templates.function("called")() == ""


def test_missing_key_is_still_an_error():
    with pytest.raises(jinja2.UndefinedError, match="absent"):
        templates.function("missing")(box={})
