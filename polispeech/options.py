"""Settings fields that describe themselves, so that flags and forms are generated from them."""

import dataclasses
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from polispeech.errors import InputError


@dataclass(frozen=True)
class Option:
    """One field of a Settings class, as users meet it."""

    name: str
    default: Any
    kind: type  # bool, int, float or str: of the value, or of each value when `many`
    many: bool
    label: str
    help: str
    choices: tuple[Any, ...]
    column: bool  # the value names a column of the corpus
    advanced: bool  # folded away in the form
    flag: str
    nargs: int | None  # values after one flag; otherwise a tuple's flag is repeated
    minimum: float | None
    maximum: float | None

    def check(self, value: Any) -> None:
        """Raise InputError if `value` is outside this option's range."""
        if value is None or self.many:
            return
        if self.minimum is not None and not value >= self.minimum:
            raise InputError(f"{self.flag} must be at least {self.minimum}, not {value}.")
        if self.maximum is not None and not value <= self.maximum:
            raise InputError(f"{self.flag} must be at most {self.maximum}, not {value}.")


def option(
    default: Any,
    label: str,
    help: str,
    choices: tuple[Any, ...] = (),
    column: bool = False,
    advanced: bool = False,
    flag: str | None = None,
    nargs: int | None = None,
    minimum: float | None = None,
    maximum: float | None = None,
) -> Any:
    """A dataclass field that the command line and the dashboard both offer."""
    described = {
        "label": label,
        "help": help,
        "choices": choices,
        "column": column,
        "advanced": advanced,
        "flag": flag,
        "nargs": nargs,
        "minimum": minimum,
        "maximum": maximum,
    }
    return dataclasses.field(default=default, metadata=described)


def seed_option() -> Any:
    """The field `seed`, which every Settings class has."""
    return option(0, "Seed", "The same seed gives the same result.", advanced=True, minimum=0)


def options_of(settings_type: type) -> Iterator[Option]:
    """The fields of a Settings class that were declared with `option`."""
    hints = typing.get_type_hints(settings_type)
    for field in dataclasses.fields(settings_type):
        if "label" in field.metadata:
            hint = hints[field.name]
            flag = field.metadata["flag"] or field.name.replace("_", "-")
            yield Option(
                name=field.name,
                default=field.default,
                kind=next(iter(typing.get_args(hint)), hint),
                many=typing.get_origin(hint) is tuple,
                **{**field.metadata, "flag": "--" + flag.lstrip("-")},
            )
