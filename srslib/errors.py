"""The errors that a user is meant to see."""


class InputError(ValueError):
    """An input cannot be used. The message names the input and the cause.

    A command prints the message as one line, whatever names it holds. Give any further lines
    as further arguments.
    """

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


class ModelError(InputError):
    """A model raised an exception, or gave something that is no forecast."""


class PeekError(ModelError):
    """A model's forecast depends on the answer that it forecasts, or on a later review."""


class BuildError(RuntimeError):
    """A notebook or Sphinx failed: a fault of the book, not of its input."""
