"""The site's engine gives what Jinja itself does."""

from decimal import Decimal

import jinja2
import pytest
from hypothesis import given, strategies
from markupsafe import Markup

from hopper.records import Status
from hopper.web.site.engine import CompiledTemplates, Environment

TEMPLATE = """
{% macro bold(text, after="<") %}<b title="{{ text }}">{{ text }}{{ after }}</b>{% endmacro %}
{% macro twice(text, by=1) %}{{ caller(text) }}{{ caller(by) }}{% endmacro %}
{% macro all_of() %}{{ varargs | join }}{{ kwargs.last }}{% endmacro %}
{% set kept = bold | remembered %}
{{ shown }} {{ shown if shown }} {{ bold(shown) }} {{ bold(shown, after=shown) }} {{ bold(bold(shown), shown) }}
{{ kept(shown) }} {{ kept(shown | string | safe) }} {{ kept(shown) }} {{ all_of(shown, bold(shown), last=shown) }}
{{ bold(shown) ~ shown }} {{ [bold(shown), shown] | join("&") }} {{ bold(shown) + shown | string }}
{{ {"a": {"b": shown} }.a.b }} {{ shown.absent | default(shown.real is defined) }}
{% for each in [shown] %}{% call(text) twice(each) %}{{ text }}{% endcall %}{% endfor %}
{% call(text) twice(shown, "&") %}{{ bold(text) }}{% endcall %}
{% call(text) twice(by=2, text=shown) %}{{ text }}{% endcall %}
"""


def plain_jinja():
    environment = jinja2.Environment(autoescape=True)
    environment.filters["remembered"] = lambda macro: macro
    return environment


OURS, JINJAS = Environment().from_string(TEMPLATE), plain_jinja().from_string(TEMPLATE)
OTHERS = [None, True, 0, -7, 1.5, Decimal(2), Status.ENACTED, Markup("<i>"), ("<",)]


@given(strategies.text("<>&\"'aé ", max_size=3) | strategies.sampled_from(OTHERS))
def test_values_are_escaped_and_macros_are_called_as_jinja_would(shown):
    assert OURS.render(shown=shown) == JINJAS.render(shown=shown)


@pytest.mark.parametrize("source", ["{{ absent }}", "{{ absent() }}", "{% macro m(a) %}{{ a }}{% endmacro %}{{ m() }}"])
def test_what_is_undefined_is_an_error(source):
    with pytest.raises(jinja2.UndefinedError):
        Environment(undefined=jinja2.StrictUndefined).from_string(source).render()


def test_a_template_that_other_code_compiled_is_compiled_again(tmp_path):
    def rendered(code_version, word):
        cache = CompiledTemplates(tmp_path / "templates", code_version)
        environment = Environment(loader=jinja2.DictLoader({"page": "{{ 1 | word }}"}), bytecode_cache=cache)
        environment.filters["word"] = lambda _: word
        return environment.get_template("page").render()

    assert [rendered("1", "old"), rendered("1", "new"), rendered("2", "new")] == ["old", "old", "new"]
