import jinja2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from tablewright.web.templating import Templates

SOURCE = """{% macro bold(x, end="!") %}<b>{{ x }}{{ end }}</b>{% endmacro %}
{% set block %}<i>{{ value }}</i>{% endset %}
{{ value }} {{ "<" ~ value ~ 1 }} {{ block ~ value }} {{ bold(value, end=value) }} {{ same(value) }}
{{ box.items()|list }}
{% for _ in (1, 2) %}{{ bold(box.inside) }} {{ box.get("inside") }} {{ peek() }}{% endfor %}
{{ box.absent is defined }}"""
texts = st.text("<>&'\"a ½")


@jinja2.pass_context
def peek(context):
    return context["value"]


@settings(derandomize=True)
@given(texts | texts.map(Markup) | st.integers() | st.booleans() | st.none() | st.lists(texts, max_size=2))
def test_short_cuts_give_what_stock_jinja_gives(value):
    stock = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    values = {"value": value, "box": {"inside": value, "items": 1}, "same": lambda x: x, "peek": peek}
    assert Templates([]).from_string(SOURCE).render(values) == stock.from_string(SOURCE).render(values)


def test_missing_key_is_still_an_error():
    with pytest.raises(jinja2.UndefinedError, match="absent"):
        Templates([]).from_string("{{ box.absent }}").render(box={})
