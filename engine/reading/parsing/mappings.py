"""Pairs a mapping's keys with their values, and finds typos that are valid YAML."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import FindingLog, InputError
from ...messages import Message
from ..tree import Map, Scalar, Tree, broken_at, is_broken, is_empty, text_after


def fill_mapping(mapping: Map, children: Sequence[Tree], log: FindingLog) -> None:
    """Puts the children, which alternate between key and value, into the mapping."""
    filler = _Filler(mapping, log)
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key, Scalar):
            log.add("yaml-syntax", key.span, Message("yaml-key-not-a-word"))
        elif not key.broken:
            filler.add(key, value)


class _Filler:
    """A _Filler adds entries to one mapping, and reports those that cannot be meant."""

    def __init__(self, mapping: Map, log: FindingLog) -> None:
        self.mapping = mapping
        self.log = log
        #: This has each key by its text, to find the place of the first of two.
        self.keys: dict[str, Scalar] = {}

    def add(self, key: Scalar, value: Tree) -> None:
        stands_alone = self.mapping.inline and is_empty(value)
        if key == "<<" and not key.style:
            self.log.add("yaml-feature", key.span, Message("yaml-merge-key"))
        elif stands_alone and ":" in key:
            self._report_missing_space(key)
        elif stands_alone and self.keys and not text_after(key.span).lstrip().startswith(":"):
            self._report_cut_at_comma(key)
        elif key in self.keys:
            self._report_repeated(key)
        else:
            self.keys[key] = key
            self.mapping[key] = _value_under(key, value)

    def _last_key(self) -> Scalar:
        return next(reversed(self.keys.values()))

    def _report_missing_space(self, key: Scalar) -> None:
        """Reports `{min:0}`, in which YAML sees one key and no value."""
        self.log.add("yaml-syntax", key.span, Message("yaml-space-after-colon"))
        self.mapping[Scalar(key.partition(":")[0], key.span)] = broken_at(key.span)

    def _report_cut_at_comma(self, rest: Scalar) -> None:
        """Reports `{action: Wenn ja, ziehe}`, in which YAML takes the rest of the text for a key."""
        cut_key = self._last_key()
        if not is_broken(self.mapping[cut_key]):
            self.log.add("cut-comma", rest.span, Message("yaml-cut-at-comma", key=cut_key))
        self.mapping[cut_key] = broken_at(rest.span)

    def _report_repeated(self, key: Scalar) -> None:
        last_key = self._last_key()
        # A box's id that is indented like the keys of the box above makes its own keys seem repeated.
        if last_key != key and is_empty(self.mapping[last_key]) and not self.mapping.inline:
            message = Message("yaml-indent-less", key=last_key)
            raise InputError.at("indentation", last_key.span, message)
        message = Message("yaml-key-twice", key=key, line=self.keys[key].span.line)
        self.log.add("duplicate-key", key.span, message)


def _value_under(key: Scalar, value: Tree) -> Tree:
    """Gives an empty value the place of its key, as it has none. JSON's `null` counts as empty."""
    if not isinstance(value, Scalar):
        return value
    is_json_null = key.style == '"' and value == "null" and not value.style
    if value.empty or is_json_null:
        return Scalar("", key.span)
    return value
