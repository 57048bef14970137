import base64
import os
import subprocess
import sys

import nbformat
import pytest

from srslib.book.charts import MIME_TYPE
from tests.conftest import ROOT


@pytest.mark.slow
def test_papermill_by_hand_gives_a_notebook_whose_charts_show_untrusted(bench, tmp_path):
    words = [ROOT / "book/aggregation.ipynb", tmp_path / "out.ipynb"]
    words += ["-p", "source", bench.folder, "-r", "commit", bench.commit()]
    environment = os.environ | {"SRSLIB_BUILDING": "", "JUPYTER_PREFER_ENV_PATH": "1"}
    subprocess.run([sys.executable, "-m", "papermill", *words], env=environment, check=True)
    cells = nbformat.read(tmp_path / "out.ipynb", as_version=4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    assert "0.70000" in "".join(output.get("text/markdown", "") for output in outputs)
    pictures = [base64.b64decode(output["image/png"]) for output in outputs if MIME_TYPE in output]
    assert {picture[:4] for picture in pictures} == {b"\x89PNG"}
