from srslib.pages.stamp import stamp_of
from srslib.records import Context


def stamp(context: Context, name: str = "record") -> None:
    stamp_of(name, "")
