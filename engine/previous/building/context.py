"""What the builders share, and how they read texts and expressions from a tree."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ...errors import Report
from ...messages import Text
from ...reading.tree import Map, Scalar, Seq
from ...spelling import closest
from ..expressions.names import check_formula, check_template
from ..expressions.nodes import INVALID, Expr
from ..expressions.scope import Scope, Variable, World
from ..expressions.syntax import CONSTANTS, KEYWORDS
from ..expressions.typed import Formula, Template, Uses
from ..expressions.types import UNKNOWN, Type
from ..model import HOUSE_RULE, Ruling
from ..phrases import say
from ..words import hint

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass
class Context:
    world: World
    rulings: dict[str, Ruling] = field(default_factory=dict)
    used_rulings: set[str] = field(default_factory=set)
    #: Every text that is given by language, and every condition, for the checks that come last.
    texts: list[Text] = field(default_factory=list)
    conditions: list[Formula] = field(default_factory=list)
    #: Slots for `as` names, reused from box to box: by flow, type and order within the box.
    temporaries: dict[tuple[int, Type, int], Variable] = field(default_factory=dict)

    @property
    def report(self) -> Report:
        return self.world.report

    def text(self, holder: Map, key: str) -> Text | None:
        return self.text_of(holder.get(key))

    def text_of(self, value: object) -> Text | None:
        if isinstance(value, Scalar):
            return None if value.broken else Text({"": value}, value.span)
        if not isinstance(value, Map):
            return None
        versions = {code.lower().replace("_", "-"): v for code in value if (v := value.scalar(code))}
        for code in value:
            if not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)?", code):
                message = f"'{code}' is not a language code such as de or en; if it is text, put it in quotes"
                self.report.add("bad-value", code.span, message)
        if not value:
            self.report.add("bad-value", value.span, "this text is empty; fill it in")
        elif len(versions) == len(value):
            self.texts.append(Text(versions, value.span))
        return Text(versions, value.span)

    def label(self, holder: Map, key: str, fallback: str = "") -> Text:
        """A text that is shown as it stands."""
        text = self.text(holder, key) or Text.plain(fallback)
        return Text({lang: version.strip() for lang, version in text.versions.items()}, text.span)

    def template(
        self, holder: Map, key: str, scope: Scope, parameters: Mapping[str, Expr] | None = None
    ) -> Template | None:
        text = self.text(holder, key)
        return check_template(text, scope, parameters) if text else None

    def box_text(self, holder: Map, key: str, scope: Scope) -> Template:
        """A box's text. Braces stay as typed, except around a name whose value the box can show."""
        versions: dict[str, tuple[str | Formula, ...]] = {}
        for lang, source in (self.text(holder, key) or Text({})).versions.items():
            assert isinstance(source, Scalar)
            parts: list[str | Formula] = list(_PLACEHOLDER.split(source.rstrip()))
            for n, found in enumerate(_PLACEHOLDER.finditer(source)):
                parts[2 * n + 1] = self._placeholder(source, found, scope, key == "end") or found[0]
            versions[lang] = tuple(parts)
        return Template(versions)

    def _placeholder(
        self, source: Scalar, found: re.Match[str], scope: Scope, is_end: bool
    ) -> Formula | None:
        name, known = found[1], [*self.world.settings, *self.world.terms]
        known = scope.names if is_end else known
        if name in known:
            formula = check_formula(source, scope, part=found.span(1))
            if is_end or not (formula.uses.slots or formula.uses.start):
                return formula
        if name in known or scope.variable(name):
            cause = "as only an end can show what changes in a run"
        elif near := closest(name, known):
            cause = f"as nothing has that name; did you mean {{{near}}}?"
        else:
            return None
        self.report.add(
            "unknown-placeholder", source.part(*found.span()), f"{found[0]} is shown as typed, {cause}"
        )
        return None

    def formula(
        self,
        holder: Map,
        key: str,
        scope: Scope,
        wanted: Type = UNKNOWN,
        parameters: Mapping[str, Expr] | None = None,
    ) -> Formula | None:
        """The expression under a key, or None if the key is absent."""
        return self.required(holder, key, scope, wanted, parameters) if key in holder else None

    def required(
        self,
        holder: Map,
        key: str,
        scope: Scope,
        wanted: Type = UNKNOWN,
        parameters: Mapping[str, Expr] | None = None,
    ) -> Formula:
        source = expression_source(holder, key)
        if source is None:
            return Formula(INVALID, "", holder.span, Uses())
        return check_formula(source, scope, wanted, parameters)

    def ruling(self, holder: Map, key: str = "ruling") -> str | None:
        name = holder.scalar(key)
        if name is None:
            return None
        self.used_rulings.add(name if name in self.rulings else closest(name, self.rulings) or "")
        if name not in self.rulings and not self.world.incomplete:
            message = f"there is no '{name}' under `rulings`{hint(name, self.rulings)}"
            self.report.add("unknown-name", name.span, message)
        return str(name) if name in self.rulings else None

    def house_rule(self, name: str) -> str:
        """The ruling for a house rule's change that names none of its own."""
        reason = Text({lang: say("house_rule", lang, name=name) for lang in say.entries["house_rule"]})
        self.rulings[id := f"{HOUSE_RULE}:{name}"] = Ruling("assumed", reason)
        return id

    def is_name(self, name: Scalar) -> bool:
        """Whether expressions could use this name; reported if not."""
        if re.fullmatch(r"[^\W\d]\w*", name) and name not in KEYWORDS and name not in CONSTANTS:
            return True
        better = re.sub(r"\W+", "_", name.strip()).lstrip("0123456789_")
        better = better if better and better != name else f"my_{better or 'name'}"
        self.report.add("bad-name", name.span, f"'{name}' cannot be used in expressions; call it {better}")
        self.world.incomplete = True
        return False


def expression_source(holder: Map, key: str) -> Scalar | None:
    value = holder.get(key)
    if not isinstance(value, Seq):
        return holder.scalar(key)
    return value.as_written()
