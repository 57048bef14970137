"""Synthetic benchmarks: invented numbers in upstream's layouts. The book never shows them."""

import json
import os
import subprocess
import zlib

import numpy as np
from scipy import stats

from srslib.audit.check import check
from srslib.audit.naming import Names
from srslib.audit.parts import AuditParts
from srslib.sources.snapshot import Source

METRICS = ("LogLoss", "RMSE(bins)", "AUC")
HEADER = "| Model | Parameters | Log Loss↓ | RMSE (bins)↓ | AUC↑ |\n| --- | --- | --- | --- | --- |"
OLD_LAYOUT = {"Weighted by the number of reviews": True, "Unweighted": False}
_CELLS = {}  # most tests print the same tables


class Synthetic:
    def __init__(self, folder, users=60):
        self.folder = folder
        (folder / "result").mkdir(parents=True)
        self.sizes = np.random.default_rng(0).integers(200, 2000, users)
        self.columns = {}

    @classmethod
    def standard(cls, folder, users=60):
        bench = cls(folder, users)
        for name, level in {"FSRS-5": 0.35, "AVG": 0.40, "SM2": 0.70}.items():
            bench.model(name, level)
        bench.readme({"FSRS-5": "FSRS-5", "AVG": "AVG", "SM-2": "SM2"})
        return bench

    def model(self, name, level=0.4, *, sizes=None, spread=0.05, **means):
        """Write a file whose plain means are exactly those given, or follow from ``level``."""
        sizes = self.sizes if sizes is None else sizes
        means = {"LogLoss": level, "RMSE(bins)": level / 4, "AUC": 0.93 - level / 2} | means
        random = np.random.default_rng(zlib.crc32(name.encode()))
        columns = {}
        for metric, mean in means.items():
            noise = random.normal(0, spread, len(sizes)) + spread * np.log(sizes)
            columns[metric] = mean * (1 + noise - noise.mean())
        self.columns[name] = columns, sizes
        lines = (
            {"metrics": {m: v[i] for m, v in columns.items()}, "user": i + 1, "size": int(size)}
            for i, size in enumerate(sizes)
        )
        self.path(name).write_text("".join(json.dumps(line) + "\n" for line in lines))

    def path(self, name):
        return self.folder / "result" / f"{name}.jsonl"

    def cell(self, name, metric, weighted=False):
        """By SciPy alone, so that it owes nothing to the code under test."""
        columns, sizes = self.columns[name]
        weights = sizes if weighted else np.ones(len(sizes))

        def mean(values, weights, axis=-1):
            return np.average(values, weights=weights, axis=axis)

        data = (columns[metric], weights)
        content = tuple(column.tobytes() for column in data)
        if content not in _CELLS:
            fit = stats.bootstrap(data, mean, paired=True, confidence_level=0.99, random_state=42)
            low, high = fit.confidence_interval
            _CELLS[content] = f"{mean(*data):.4f}±{(high - low) / 2:.4f}"
        return _CELLS[content]

    def table(self, rows, weighted=False):
        lines = [
            f"| {label} | 0 | {' | '.join(self.cell(name, m, weighted) for m in METRICS)} |"
            for label, name in rows.items()
        ]
        return "\n".join([HEADER, *lines])

    def readme(self, rows, layout=OLD_LAYOUT, tail=""):
        parts = [
            "# Synthetic benchmark\n\n## Result",
            f"Total number of users: {len(self.sizes):,}.",
            f"Total number of reviews for evaluation: {self.sizes.sum():,}.",
            *(f"### {title}\n\n{self.table(rows, weighted)}" for title, weighted in layout.items()),
        ]
        self.text = "\n\n".join(parts) + "\n" + tail

    @property
    def text(self):
        return (self.folder / "README.md").read_text(encoding="utf-8")

    @text.setter
    def text(self, value):
        (self.folder / "README.md").write_text(value, encoding="utf-8")

    def edit(self, old, new):
        assert old in self.text
        self.text = self.text.replace(old, new)

    def edit_users(self, name, change):
        """Rewrite a file from ``change`` of its lines, each a dict."""
        users = [json.loads(line) for line in self.path(name).read_text().splitlines()]
        self.path(name).write_text("".join(json.dumps(user) + "\n" for user in change(users)))

    def git(self, *arguments, date="2025-01-01"):
        people = {f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")}
        people |= {f"GIT_{who}_EMAIL": "test@example.org" for who in ("AUTHOR", "COMMITTER")}
        return subprocess.run(
            ["git", "-C", self.folder, "-c", "commit.gpgsign=false", *arguments],
            env=os.environ | people | {"GIT_COMMITTER_DATE": f"{date}T12:00:00Z"},
            check=True,
            capture_output=True,
            text=True,
        ).stdout.strip()

    def commit(self, message="Change", date="2025-01-01"):
        self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message, date=date)
        return self.git("rev-parse", "HEAD")[:7]

    def check(self, labels=None):
        return check(Source(str(self.folder)).snapshot(), Names(labels))

    def record(self):
        return AuditParts(Source(str(self.folder)).snapshot()).record


def as_the_post_says(folder):
    """The 2026 layout, with means set to the figures that the post quotes."""
    bench = Synthetic(folder)
    eq = "equalize_test_with_non_secs"
    rows = {}
    for label, name, loss, rmse, more in [
        ("RWKV-Instant", "RWKV-P", 0.2773, 0.025, {"AUC": 0.8329}),
        ("MOVING-AVG", "MOVING-AVG", 0.3369, 0.05915, {}),
        ("FSRS-7 recency", f"FSRS-7-short-secs-recency-{eq}", 0.3370, 0.0593, {}),
        ("FSRS-7", f"FSRS-7-short-secs-{eq}", 0.34, 0.062, {}),
        ("FSRS-7 default param.", f"FSRS-7-default-short-secs-{eq}", 0.36, 0.0910, {}),
        ("FSRS-6 recency", "FSRS-6-short-recency", 0.3444, 0.0629, {"ICI": 0.0285}),
        ("FSRS-6", "FSRS-6-short", 0.3460, 0.0653, {"ICI": 0.0313, "MBE": 0.0023}),
        ("AVG", "AVG", 0.3945, 0.1034, {"AUC": 0.4997, "ICI": 0.0544}),
        (None, "SM2", 0.7220, 0.2031, {"AUC": 0.6026, "ICI": 0.1541, "MBE": -0.0874}),
        (None, "Anki", 0.513, 0.14, {"ICI": 0.096}),
    ]:
        bench.model(name, loss, **{"RMSE(bins)": rmse}, **more)
        rows |= {label: name} if label else {}
    name, sizes = "FSRS-7-short-secs-recency", np.append(2 * bench.sizes, 500)
    bench.model(name, 0.3178, sizes=sizes, **{"RMSE(bins)": 0.05715, "AUC": 0.7522})
    tail = (
        f"\n### With same-day reviews\n\nTotal number of collections: {len(sizes)}.\n\n"
        f"{bench.table({'FSRS-7 recency': name})}\n"
    )
    bench.readme(rows, {"Without same-day reviews": False}, tail)
    return bench
