"""The one exception that users are meant to see."""


class Refusal(Exception):
    """Something was not done. `code` is stable, for programs; `message` says why and what next."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
