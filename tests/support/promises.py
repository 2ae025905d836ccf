"""Checks that the tests of each release's promises share."""

import inspect

from helpers import cli_json, write

import trampel
from trampel.cli import main


def assert_signature(name, promised):
    function = trampel
    for part in name.split("."):
        function = getattr(function, part)
    parameters, (positional, _, named) = list(inspect.signature(function).parameters), promised.partition("*")
    assert parameters[: len(positional.split())] == positional.split()
    assert set(named.split()) <= set(parameters)


def assert_options(command, promised):
    assert set(promised.split()) <= {flag for option in main.commands[command].params for flag in option.opts}


def assert_json_keys(command, promised):
    write("empty.yaml", "")
    result = cli_json(*command.split())
    for path, keys in promised.items():
        part = result
        for step in path.split():
            part = part[int(step) if step.isdigit() else step]
        assert set(keys.split()) <= part.keys()


def assert_ids_are_kept(path):
    assert trampel.validate(write(path.name, path.read_bytes())) == []
    name = path.name.partition(".")[0]
    then, now = (trampel.load(flow)._procedure.rules for flow in (path.with_name(f"{name}.yaml"), name))
    assert all(old.nodes.keys() <= new.nodes.keys() for old, new in zip(then.charts, now.charts, strict=True))
    assert then.settings.keys() <= now.settings.keys()
    assert then.terms.keys() <= now.terms.keys()
