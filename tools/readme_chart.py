"""Draw the README's chart, which is the front page's, from the stored records."""

from pathlib import Path

import vl_convert

from srslib.book import leaderboard
from srslib.records import Context

if __name__ == "__main__":
    spec = leaderboard.compact(Context.of()).on_paper()
    Path("docs/leaderboard.svg").write_text(vl_convert.vegalite_to_svg(spec), encoding="utf-8")
