"""The person at the bench, as the tools see them."""

from typing import Protocol


class Builder(Protocol):
    def tell(self, text: str) -> None: ...

    def ask_to(self, text: str) -> None:
        """Returns once they have done it."""
