"""Reads public_api.txt, and finds each of its promises that the code no longer keeps."""

import dataclasses
import importlib
import inspect
import re
from inspect import Parameter

import cardtable.api

_REST = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
_IN_ORDER = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def broken_promises(pinned, load=importlib.import_module):
    sections = re.findall(r"^\[(.+)\]\n((?:.+\n?)*)", pinned, re.M)
    lines = {module: body.splitlines() for module, body in sections}
    faults = []
    for module, promises in lines.items():
        for line in promises:
            try:
                found = list(_faults(line, load(module), lines["cardtable.api"], load))
            except (ImportError, AttributeError) as error:
                found = [f"is gone ({error})"]
            faults += [f"{module}: {line}: {fault}" for fault in found]
    return faults


def _faults(line, module, api_lines, load):
    name, member, claim = re.fullmatch(r"(\w+)(?:\.(\w+))?(.*)", line).groups()
    owner = thing = getattr(module, name)
    if name not in getattr(module, "__all__", [name]) and module is load("cardtable.api"):
        yield "is not in __all__"
    if member and not claim:
        declared = (inspect.get_annotations(base) for base in owner.__mro__)
        if not hasattr(owner, member) and not any(member in names for names in declared):
            yield "is gone"
        return
    if member:
        thing = getattr(owner, member)
    if claim.startswith("("):
        yield from _call_faults(claim.removesuffix(" required"), thing)
        for method in sorted(getattr(thing, "__abstractmethods__", ())):
            if not any(re.match(rf"{name}\.{method}\(.* required", each) for each in api_lines):
                yield f"now requires {method}"
    elif claim.startswith(" = "):
        if thing != _value(claim[3:]):
            yield f"is now {thing!r}"
    elif match := re.fullmatch(r" derives from (\w+)", claim):
        yield from _heir_faults(thing, match[1], api_lines, load)
    elif match := re.fullmatch(r" has the option (\S+) (.+)", claim):
        was = _value(match[2])
        now = next((option.values for option in thing.options if option.key == match[1]), [None])
        if now[0] != was[0] or not set(was) <= set(now):
            yield f"now has {now!r}"
    elif claim == " is a dataclass":
        if not dataclasses.is_dataclass(thing):
            yield "no longer works with dataclasses.replace"
    elif claim:
        raise ValueError(f"{line!r} is no kind of promise")


def _heir_faults(heir, base, api_lines, load):
    """An heir answers every call that its bases were promised to."""
    if not issubclass(heir, getattr(load("cardtable.api"), base)):
        yield "no longer does"
        return
    for line in api_lines:
        if match := re.fullmatch(rf"{base}\.(\w+)(\(.*\))( required)?", line):
            found = _call_faults(match[2], getattr(heir, match[1]))
            yield from (f"{match[1]} {fault}" for fault in found)
        elif match := re.fullmatch(rf"{base} derives from (\w+)", line):
            yield from _heir_faults(heir, match[1], api_lines, load)


def _call_faults(signature, function):
    """Every call that fitted the old signature fits the new one, and means the same."""
    old = inspect.signature(_value(f"lambda {signature[1:-1]}: 0")).parameters
    new = inspect.signature(function).parameters
    in_order = [each for each in new.values() if each.kind in _IN_ORDER]
    kept = set()
    for place, was in enumerate(old.values()):
        if was.kind in _REST:
            if all(each.kind != was.kind for each in new.values()):
                yield f"no longer takes {was}"
            continue
        now = new.get(was.name)
        if was.kind in _IN_ORDER:
            now = in_order[place] if place < len(in_order) else None
        by_name = was.kind != Parameter.POSITIONAL_ONLY
        if not now or (by_name and (now.name != was.name or now.kind == now.POSITIONAL_ONLY)):
            yield f"no longer takes {was.name} as it did"
            continue
        kept.add(now.name)
        if was.default is not was.empty and (default := _default(function, now)) != was.default:
            needed = default is now.empty
            yield f"now requires {was.name}" if needed else f"{was.name} is now {default!r}"
    for now in new.values():
        if now.name not in kept and now.kind not in _REST and now.default is now.empty:
            yield f"now requires {now.name}"


def _default(function, parameter):
    field = getattr(function, "__dataclass_fields__", {}).get(parameter.name)
    has_factory = field and field.default_factory is not dataclasses.MISSING
    return field.default_factory() if has_factory else parameter.default


def _value(source):
    return eval(source, dict(vars(cardtable.api)))
