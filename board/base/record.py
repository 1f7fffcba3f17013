"""The base of everything that is stored or read from a user's file."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Immutable, and strict about keys so that a misspelt one is never silently ignored."""

    # Validators are built on first use, which keeps start-up short.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. Not validated: see `checked` for users' input."""
        if not changes.keys() <= self.__dict__.keys():
            unknown = ", ".join(changes.keys() - self.__dict__.keys())
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        return self.model_copy(update=changes)

    def checked(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        return self.model_validate({**dict(self), **changes})
