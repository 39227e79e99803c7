"""Jinja, with a cheaper way to call a macro, read a field and escape a value. Those were most of the cost of a page.

Escaping is always on, and a function that asks Jinja for its context can be a filter but not be called.
"""

# Or each `{% call %}` would evaluate the annotations of the functions that `macro` defines.
from __future__ import annotations

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
import markupsafe
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.utils import missing
from markupsafe import Markup

_MOST_REMEMBERED = 20_000


class Html(Markup):
    """What a macro returns. It is made without the checks of `Markup`, since it is made from a template's output."""

    __slots__ = ()
    __new__ = str.__new__  # type: ignore[assignment]


def escaped(shown: Any) -> str:
    """For a template's output alone, which is joined as it is. Most values have nothing to escape."""
    kind = type(shown)
    if kind is Html:
        return shown  # type: ignore[no-any-return]
    if kind is str and not ("&" in shown or "<" in shown or ">" in shown or '"' in shown or "'" in shown):
        return shown  # type: ignore[no-any-return]
    return str(shown) if kind is int else markupsafe.escape(shown)


def macro(
    environment: jinja2.Environment,
    body: Callable[..., str],
    name: str,
    arguments: list[str],
    takes_keywords: bool,
    takes_more: bool,
    calls_back: bool,
    autoescape: bool,
) -> Callable[..., str]:
    """Stands in for `jinja2.runtime.Macro`, and leaves to it all but the plainest calls."""
    count, left_out = len(arguments), (missing,) * len(arguments)

    def general(*given: Any, **named: Any) -> str:
        kind = takes_keywords, takes_more, calls_back, autoescape
        return jinja2.runtime.Macro(environment, body, name, arguments, *kind)(*given, **named)

    def plain(*given: Any, **named: Any) -> str:
        return general(*given, **named) if named else Html(body(*given, *left_out[len(given) :]))

    def with_caller(*given: Any, caller: Callable[..., str], **named: Any) -> str:
        return general(*given, caller=caller, **named) if named or len(given) != count else Html(body(*given, caller))

    return general if takes_keywords or takes_more else with_caller if calls_back else plain


def remembered(pure_macro: Callable[..., str]) -> Callable[..., str]:
    """A filter, for a macro whose output follows from its arguments, which are few and can be hashed."""
    return lru_cache(_MOST_REMEMBERED, typed=True)(pure_macro)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        for output in node.find_all(nodes.Output):
            for shown in output.nodes:
                if isinstance(shown, nodes.CondExpr) and shown.expr2 is None:
                    shown.expr2 = nodes.Const("", environment=self.environment)
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape, macro as Macro")
        self.writeline("from operator import call")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """As `Environment.getattr` does, which is called only if there is no such attribute."""
        self.write("(found if (found := getattr(owner := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing else environment.getattr(owner, {node.attr!r}))")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class Environment(jinja2.Environment):
    code_generator_class = _Generator

    def __init__(self, **options: Any) -> None:
        super().__init__(autoescape=True, cache_size=-1, **options)
        self.filters["remembered"] = remembered

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's chain of maps is walked for each page, and again for each of its imports."""
        return self.globals | dict(d or {})


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling the templates is a quarter of a build after a small change."""

    def __init__(self, folder: Path, code_version: str) -> None:
        folder.mkdir(exist_ok=True)
        super().__init__(str(folder))
        self._code_version = code_version + jinja2.__version__

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(self._code_version + source)
