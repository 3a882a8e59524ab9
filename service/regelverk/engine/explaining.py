"""Turns msgspec's validation errors into refusals with a JSON Pointer and a way to mend the request."""

import re
from enum import Enum
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Raw, Struct

from regelverk.core.model import NO_CONTROL_CHARACTERS
from regelverk.core.names import nearest
from regelverk.core.refusal import Refusal, in_plain_words, pointer_to, quoted

_LOCATED = re.compile(r"(?P<fault>.*) - at (?P<key>`key` in )?`\$(?P<path>(?:\.\w+|\[\d+\]|\[\.\.\.\])*)`", re.DOTALL)
_SEGMENT = re.compile(r"\.(\w+)|\[(\d+)\]|\[\.\.\.\]")
_UNKNOWN_FIELD = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_MISSING_FIELD = re.compile(r"Object missing required field `(.*)`")

_members = msgspec.json.Decoder(dict[str, Raw]).decode
_elements = msgspec.json.Decoder(list[Raw]).decode


def explain(error: str, root: type, body: bytes) -> Refusal:
    # An unknown field's name is the caller's text, and may itself look like a location.
    located = _LOCATED.fullmatch(error)
    try:
        path, types, holder = _follow(located["path"] if located else "", root, Raw(body))
    except (LookupError, msgspec.DecodeError):
        located, path, types, holder = None, [], [root], [root]
    fault = located["fault"] if located else error

    if unknown := _UNKNOWN_FIELD.fullmatch(fault):
        known = [name for each in types if _is_struct(each) for name in _fields(each)]
        return _invalid(_unknown_field(unknown[1], known, path), [*path, unknown[1][:256]])
    if missing := _MISSING_FIELD.fullmatch(fault):
        return _invalid(f"The field {quoted(missing[1])} is missing from {_place(path)}.", [*path, missing[1]])
    if fault.startswith(("Invalid enum value", "Invalid value")) and (allowed := _allowed(types, holder)):
        return _invalid(f"{_place(path, 'The')} must be one of: {', '.join(allowed)}.", path)
    subject = f"A key of {_place(path)}" if located and located["key"] else _place(path, "The")
    return _invalid(f"{subject} is not valid: {_in_plain_words(fault)}.", path)


def _invalid(detail: str, path: list[str | int]) -> Refusal:
    return Refusal("invalid_request", detail, pointer_to(*path))


def _place(path: list[str | int], article: str = "the") -> str:
    return f"{article} value at {pointer_to(*path)}" if path else f"{article} body"


def _unknown_field(name: str, known: list[str], path: list[str | int]) -> str:
    what = "purpose" if path[-2:] == ["rng", "dice"] else "field"
    if not known:
        return f"There is no {what} {quoted(name)}: {_place(path)} takes none."
    closest = nearest(name, known, most=1, cutoff=0)[0]
    return f"There is no {what} {quoted(name)}. The nearest is {quoted(closest)}; all are: {', '.join(known)}."


def _in_plain_words(fault: str) -> str:
    if repr(NO_CONTROL_CHARACTERS) in fault:
        return "it must have no control characters"
    return in_plain_words(fault)


def _follow(path_text: str, root: type, value: Raw) -> tuple[list[str | int], list[Any], list[Any]]:
    """Walk the body and its type together, since msgspec's paths leave out the keys of maps.

    Gives the path, the types allowed at its end, and those allowed one step before.
    """
    path: list[str | int] = []
    types: list[Any] = [root]
    holder = types
    for field, position in _SEGMENT.findall(path_text):
        holder = types
        if field:
            members = _members(value)
            inner = [_fields(each)[field] for each in _tagged(types, members) if field in _fields(each)]
            path.append(field)
            value = members[field]
        elif position:
            inner = [get_args(each)[0] for each in types if get_origin(each) in (list, tuple)]
            path.append(int(position))
            value = _elements(value)[int(position)]
        else:
            inner = [get_args(each)[1] for each in types if get_origin(each) is dict]
            key, value = _first_bad_member(value, inner[0])
            path.append(key[:256])
        types = [each for annotation in inner for each in _alternatives(annotation)]
    if sum(map(_is_struct, types)) > 1 and bytes(value).lstrip().startswith(b"{"):
        types = _tagged(types, _members(value))
    return path, types, holder


def _first_bad_member(value: Raw, member_type: Any) -> tuple[str, Raw]:
    decode = msgspec.json.Decoder(member_type).decode
    for key, member in _members(value).items():
        try:
            decode(member)
        except msgspec.ValidationError:
            return key, member
    raise LookupError("A repeated key hides the bad member.")


def _tagged(types: list[Any], members: dict[str, Raw]) -> list[Any]:
    """The structs among the types; of a tagged union, only the one that the object says it is."""
    structs = list(filter(_is_struct, types))
    field = structs[0].__struct_config__.tag_field if structs else None
    tag = msgspec.json.decode(members[field]) if field in members else None
    return [each for each in structs if each.__struct_config__.tag == tag] or structs


def _allowed(types: list[Any], holder: list[Any]) -> list[str]:
    values = [member.value for each in types if isinstance(each, type) and issubclass(each, Enum) for member in each]
    return values or [each.__struct_config__.tag for each in holder if _is_struct(each) and each.__struct_config__.tag]


def _alternatives(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Annotated:
        return _alternatives(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [each for member in get_args(annotation) for each in _alternatives(member)]
    return [annotation]


def _is_struct(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Struct)


@cache
def _fields(struct: type[Struct]) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(struct)}
