"""Wraps click's arguments, options and types, so that they have messages in place of English text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path

import click

from trampel.engine.messages import Joined, Translatable, alternatives

from ...i18n import Message

#: A callback turns what click has read into what the command is given.
Callback = Callable[[click.Context, click.Parameter, tuple[str, ...]], object]


class UsageError(click.UsageError):
    """Says that the words on the command line do not go together."""

    def __init__(self, content: Translatable, context: click.Context | None = None) -> None:
        super().__init__("", context)
        self.content = content


class Argument(click.Argument):
    """Declares a positional argument with a translated placeholder."""

    def __init__(
        self,
        name: str,
        placeholder: Translatable,
        *,
        required: bool = True,
        many: bool = False,
        type: type[Path] | None = None,
    ) -> None:
        super().__init__([name], required=required, nargs=-1 if many else 1, type=type)
        self.placeholder = placeholder

    @property
    def usage(self) -> Translatable:
        """Returns the argument as a usage line shows it, such as `FLOW`, `[STATE]` or `[PATH]...`."""
        parts: tuple[Translatable, ...] = (self.placeholder,)
        if not self.required:
            parts = ("[", *parts, "]")
        if self.nargs != 1:
            parts = (*parts, "...")
        return Joined(parts, "")


class Option(click.Option):
    """Declares an option that takes a value."""

    def __init__(
        self,
        names: Sequence[str],
        placeholder: Translatable | OneOf,
        description: Translatable,
        *,
        type: WholeNumber | type[Path] | None = None,
        default: object = None,
        multiple: bool = False,
        callback: Callback | None = None,
    ) -> None:
        value_type = placeholder if isinstance(placeholder, OneOf) else type
        super().__init__(names, type=value_type, default=default, multiple=multiple, callback=callback)
        self.description = description
        self._placeholder = placeholder

    @property
    def usage(self) -> Translatable:
        shown = self._placeholder
        if isinstance(shown, OneOf):
            shown = f"[{'|'.join(shown.choices)}]"
        return Joined((", ".join(self.opts), shown), " ")


class Flag(click.Option):
    """Declares an option that takes no value."""

    def __init__(self, names: Sequence[str], description: Translatable) -> None:
        super().__init__(names, is_flag=True)
        self.description = description
        self.usage = ", ".join(self.opts)


class FinalFlag(Flag):
    """Declares a flag like `--help`, which acts at once, whatever else is on the line, and then exits."""

    def __init__(
        self, names: Sequence[str], description: Translatable, action: Callable[[click.Context], None]
    ) -> None:
        super().__init__(names, description)
        self.is_eager = True
        self.expose_value = False
        self.callback = self._act
        self._action = action

    def _act(self, context: click.Context, _parameter: click.Parameter, is_given: bool) -> None:
        is_completing = context.resilient_parsing
        if is_given and not is_completing:
            self._action(context)
            context.exit()


class WholeNumber(click.types.IntParamType):
    """Accepts an integer within optional limits."""

    def __init__(self, least: int | None = None, most: int | None = None) -> None:
        self._least = least
        self._most = most

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            number = int(str(value))
        except ValueError:
            raise _invalid(param, Message("usage-not-a-number", value=str(value))) from None
        if self._least is not None and number < self._least:
            raise _invalid(param, Message("usage-too-small", value=number, least=self._least))
        if self._most is not None and number > self._most:
            raise _invalid(param, Message("usage-too-large", value=number, most=self._most))
        return number


class OneOf(click.Choice[str]):
    """Accepts one of some words."""

    def __init__(self, list_choices: Callable[[], Iterable[str]], *, case_sensitive: bool = True) -> None:
        self._list_choices = list_choices
        self.case_sensitive = case_sensitive

    @cached_property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self._list_choices())

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            problem = Message("usage-not-a-choice", value=value, choices=alternatives(self.choices))
            raise _invalid(param, problem) from None


def named_values(_context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    values = {}
    for pair in pairs:
        name, equals_sign, value = pair.partition("=")
        if not equals_sign:
            raise _invalid(option, Message("usage-not-a-pair", value=pair))
        values[name.strip()] = value
    return values


def values_named_once(
    context: click.Context, option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    values = named_values(context, option, pairs)
    if len(values) < len(pairs):
        raise _invalid(option, Message("usage-name-twice"))
    return values


def comma_separated(_context: click.Context, _option: click.Parameter, lists: tuple[str, ...]) -> list[str]:
    return [item.strip() for text in lists if text.strip() for item in text.split(",")]


def _invalid(option: click.Parameter | None, problem: Translatable) -> UsageError:
    flag = option.opts[-1] if option else ""
    return UsageError(Message("usage-invalid-value", flag=flag, problem=problem))
