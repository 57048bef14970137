"""Draw the README's chart, which is the front page's first, from the stored records."""

from pathlib import Path

import vl_convert

from srslib.book.charts import Drawing
from srslib.citing import chapters

if __name__ == "__main__":
    outputs = chapters.run(chapters.book()["index"], {})[1]
    chart = next(output for output in outputs if isinstance(output, Drawing))
    Path("docs/gap.svg").write_text(vl_convert.vegalite_to_svg(chart.on_paper()), encoding="utf-8")
