"""The one way by which a chapter shows anything."""

from IPython.display import Markdown, display

from srslib.citing.chapters import OUTPUTS


def emit(output: object) -> None:
    """Show it in the notebook, or collect it if the chapter runs for its findings alone."""
    if (collected := OUTPUTS.get()) is None:
        display(output)
    else:
        collected.append(output)


class Slot:
    """A place on the page for a passage that a later cell writes."""

    def __init__(self) -> None:
        self._passage, self._handle = Markdown("<span></span>"), None
        if (collected := OUTPUTS.get()) is None:
            self._handle = display(self._passage, display_id=True)
        else:
            collected.append(self._passage)

    def fill(self, markdown: str) -> None:
        self._passage.data = markdown
        if self._handle:
            self._handle.update(self._passage)
