"""Papers as people write them: a right one holds, and one with a number changed never does."""

import re

import pytest
from msgspec import structs

from srslib.citing import citation
from srslib.citing.model import Figure, Input
from srslib.citing.verdicts import verify


def figure(figure_id, title, value, form, low=None, high=None, method="A method.", **more):
    fields = {"origin": "recomputed", "interval": "99% BCa", "commit": "abcdef0123"} | more
    return Figure(
        id=figure_id,
        title=title,
        value=value,
        format=form,
        low=low,
        high=high,
        method=method,
        **fields,
    )


FIGURES = {
    "WINS": figure(
        "wins.a.over.b", "Share of users for whom FSRS-5 wins", 9961 / 9999, ".2%", 0.99431, 0.9976,
        "9,961 of 9,999 users.",
    ),
    "LOSS": figure("result.b.loss", "Mean loss over 9,999 users", 0.72204, ".5f", 0.7056, 0.7394),
    "BEST": figure("result.a.loss", "Log loss of FSRS-5", 0.35583, ".5f"),
    "GAP": figure(
        "gap.a_b.minus.c.log-loss", "Log loss: A (same-day) minus C, over 1,000 users", -0.0123456,
        ".5f", -0.02, 0.001, "A ratio: 3. Two steps.", caveats=("The *model* is 2 years old.",),
        measured_on="the benchmark's users", cell="book/gap.html#cell-gaps",
    ),
    "SIZE": figure("data.reviews", "Reviews", 349_923_850, ","),
    "CELLS": figure("audit.cells.differing", "Cells that differ", 3, ","),
    "SAVED": figure("saving.switch", "Share saved when asked for 90%", 0.1912, ".0%"),
    "TINY": figure("test.a.p", "p-value", 1.23e-5, ".1e"),
}  # fmt: skip
BY_ID = {figure.id: figure for figure in FIGURES.values()}
GAP = FIGURES["GAP"]

# NAME stands for a figure's key, and @NAME@ for its address. «» marks what a mutation changes.
LATEX = r"""
FSRS-5 is better for «99.6»\%~\cite{WINS} of users.
In 2025, FSRS-4.5 and FSRS 5 beat SM-2 for «99.6»\,\% of users \citep[see][p.~3]{WINS}.
It wins for \textbf{«99.62»\,\%} of the 9{,}999 users.\cite{smith2020,WINS} Retention was 90\%.
It wins for $«99.6»\%$ of users, as Table~2 and Section~3.1 show \cite{WINS}.
Retention was 90\%. \citet{WINS} reports a win for «99.6» per cent of users.
According to \cite{WINS}, it wins for \SI{«99.6»}{\percent}.
With 90\% retention as its goal, FSRS-5 wins for «99.6»\%~\autocite{WINS}.
Smith found 85\%~\cite{smith}, we «99.6»\%~\cite{WINS}.
It wins for «9,961» of «9,999» users~\cite{WINS}.
It wins for «9\,961» out of «9\,999» users («99.6»\%)~\cite{WINS}.
It wins for «9961» users («99.6»\%)~\cite{WINS}.
It wins for «99.6»\% ($\frac{«9961»}{«9999»}$)~\cite{WINS}.
It wins for «99.6»\%~\cite{WINS}, between «99.4»\% and «99.8»\%.
It wins for «99.6»\%~\cite{WINS}, that is, «9,961» users.\nocite{LOSS}
It wins for a share of «0.996»~\cite{WINS}.
It wins for «99,6»~\%~\cite{WINS}.
It wins for more than «99»\% of users~\cite{WINS}.
It wins for «99.6»\% of users («99»\% CI «99.4»--«99.8»\%)~\cite{WINS}.
It wins for «99.6»\%~\cite{WINS} of users [«99.4», «99.8»].
It wins for $(«99.6» \pm «0.2»)\%$~\cite{WINS}.
It wins for «99.6»\% of users.\footnote{See \url{@WINS@}.} Others lose for 3\%.
It wins for «99.6»\% of users. See also the audit~\cite{WINS}.
It wins for \href{@WINS@}{\textcolor{red}{«99.6»\%} of users}, not 12\%.
It wins for \href{@WINS@}{«99.6»}\%.
It wins for «99.6»\% (\href{@WINS@}{source}).
\newcommand{\rate}{«99.6»\%}It wins for \rate~\cite{WINS}.
\def\pct#1{#1\,\%}It wins for \pct{«99.6»}~\cite{WINS}.
It wins for «99.6»\%% was 12.3\% \cite{LOSS}¶~\cite{WINS}.
It wins for «99.6»\%\iffalse 12.3\% \cite{LOSS}\fi~\cite{WINS}. }
The loss is $«0.722» \pm «0.017»$~\cite{LOSS}.
The loss is «0.722»~\cite{LOSS}. Its «99»\% confidence interval is «0.706» to «0.739».
The loss over 9,999 users is «.722» in one study \cite{LOSS}.
The loss is \[ L = «0.722» \] by \cite{LOSS}.
SM-2 has «0.722»~\cite{LOSS} and FSRS-5 «0.356»~\cite{BEST}.
\citet{LOSS} gives «0.722» and \citet{BEST} gives «0.356».
The loss falls from «0.722» to «0.356»~\cite{LOSS,BEST}.
The loss is «0.722», and FSRS wins for «99.6»\% \cite{WINS}\cite{LOSS}.
The gap is $«-0.012»$~\cite{GAP}, or \href{@GAP@}{$-$«1.2»\%}.
The gap is --«0.0123» [«-0.020», «0.001»] \cite{GAP}.
It has «350» million reviews~\cite{SIZE}, or $«3.5»\times10^{«8»}$~\cite{SIZE}.
Since 2024 it has had «349,923,850» reviews \cite{SIZE}, so about «350»M \cite{SIZE}.
«Three» cells differ~\cite{CELLS}.
It saves «19»\% when asked for 90\%~\cite{SAVED}.
It saves «nineteen» percent~\cite{SAVED}.
It wins for «99.6»\% of users ($p < 0.001$) in 2024~\cite[12]{WINS}.
It wins for no less than «99»\% of users~\cite{WINS}.
It wins for «99.6»\% \todo{or was it, as we had it before, 12.3\%?}\cite{WINS}.
SM-2 does badly \cite[log loss «0.722»]{LOSS}.
The audit \cite{LOSS} gives¶¶\begin{equation} L = «0.722» \end{equation}
With $p = «1.2»\times 10^{-«5»}$~\cite{TINY}.
\begin{tabular}{p{3cm}r}SM-2 & «0.722»~\cite{LOSS} \\ FSRS-5 \cite{BEST} & «0.356» \\\end{tabular}
\begin{table}\caption{In \%, \cite{WINS}}¶¶\begin{tabular}{lr}A & «99.6»\end{tabular}\end{table}
It wins for «99.6»\%~\cite{mine}.¶¶\bibitem{mine} The audit. \url{@WINS@}
"""
MARKDOWN = r"""
FSRS-5 is better for «99.6»% of users [@WINS].
It is better for «99.6»% of users [see @smith2020, p. 12; @WINS].
@WINS says that it wins for **«99.6» %** of users.
It wins for «99.6»% {cite:p}`WINS`, or «99.6»\%~\cite{WINS}.
It wins for [«99.6»%](@WINS@), or was it [«99.62»% of users](@WINS@ "A title")?
It wins for [*«99.6»*%][Wins].¶¶[wins]: <@WINS@>
It wins for [«99.6»%].¶¶[«99.6»%]: @WINS@
It wins for [$«99.6»\%$](@WINS@), and [`«99.6»%`](@WINS@).
It wins for <a href="@WINS@"><b>«99.6»</b>&nbsp;&#37;</a>.
<p>It wins for «99.6»% (<a href="@WINS@">the audit</a>).</p>
It wins for «99.6»% of users (<@WINS@>).
It wins for «99.6»% of users, says @WINS@.
It wins for «99.6»% of users.[^1] Others lose for 3%.¶¶[^1]: See [the audit](@WINS@).
It wins for «99.6»% of users [[1]](@WINS@).
It wins for [«9,961» of «9,999»](https://example.org/book/figures.html?as=9%2C961#wins.a.over.b).
It wins for «99.6»% (`wins.a.over.b`), as `srslib cite result.b.loss` does not say.
It wins for «99.6»% <!-- [12.3%](@LOSS@) --> [@WINS].
> It wins for «99.6»% of users.¶¶Source: [the audit](@WINS@)
The audit [@LOSS] gives this log loss for the model, which is poor:¶¶- SM-2: «0.722»
| Model | Loss |¶|--|--|¶| SM-2 | «0.722» |¶¶All the numbers of this table are the audit's [@LOSS].
It is [«0.722»](https://example.org/book/figures#result.b.loss).
- SM-2: «0.722» ± «0.017» [@LOSS]¶- FSRS-5: «0.356» [@BEST]
| Model | Loss | Interval |¶|--|--|--|¶| SM-2 | [«0.722»](@LOSS@) | [«0.706», «0.739»] |
| Model | Win rate (%) | Source |¶|--|--|--|¶| FSRS-5 | «99.6» | [@WINS] |¶| HLR | 12.5 | |
The gap is [**−«0.012»**](@GAP@), with p = «1.2» × 10⁻⁵ [@TINY].
It has [«350» million](@SIZE@) reviews, on 18 January 2025 at commit 3993541.
```¶It wins for «99.6»% \cite{WINS}¶```
"""
RIGHT = [
    (name, line)
    for name, lines in (("paper.tex", LATEX), ("paper.md", MARKDOWN))
    for line in lines.strip().splitlines()
]


def spelt_out(text):
    for name, figure in FIGURES.items():
        text = text.replace(f"@{name}@", citation.address(figure, "https://example.org"))
        text = re.sub(rf"\b{name}\b", f"srslib:{figure.id}:abcdef0", text)
    return re.sub("[«»]", "", text).replace("¶", "\n")


@pytest.fixture
def verdicts(tmp_path):
    """Of some files by name. The commit that they cite is known, and has the right values."""

    def run(files, figures=BY_ID, **how):
        for name, text in files.items():
            (tmp_path / name).write_text(spelt_out(text), **{"encoding": "utf-8"} | how)
        paths = [tmp_path / name for name in files]
        return verify(paths, figures.get, lambda _, figure_id: figures.get(figure_id), figures)

    return run


def statuses(verdicts):
    return [verdict.status for verdict in verdicts]


def mutations(text):
    """Each marked number in turn: its last digit up, its first down, and then its sign turned."""
    for mark in re.finditer("«(.*?)»", text):
        number = mark[1]
        if number.isalpha():
            wrong = ["twelve"]
        else:
            first = re.search("[1-9]", number).start()
            wrong = [
                number[:-1] + str((int(number[-1]) + 2) % 10),
                number[:first] + str(int(number[first]) % 9 + 1) + number[first + 1 :],
                *([number[1:]] if number.startswith("-") else []),
            ]
        for other in wrong:
            yield text[: mark.start()] + other + text[mark.end() :]


@pytest.mark.parametrize(("name", "text"), RIGHT)
def test_a_right_paper_holds_and_no_mutation_of_it_does(verdicts, name, text):
    assert set(statuses(verdicts({name: text}))) == {"holds"}
    cited = [figure for key, figure in FIGURES.items() if key in text]
    excuses = {
        "right.bib": "\n".join(map(citation.bibtex, cited)),
        "figures.tex": citation.macros(cited),
    }
    for wrong in mutations(text):
        in_paper = [v for v in verdicts({name: wrong} | excuses) if v.file.endswith(name)]
        assert set(statuses(in_paper)) != {"holds"}, wrong


FORMS = [
    ("a.md", citation.text(GAP, "https://example.org")),
    ("a.txt", citation.text(GAP, lead="−0.012, or ")),
    ("quoted.md", "> " + citation.text(GAP).replace(" ", "\n> ")),
    ("code.md", f"```\n{citation.text(GAP)}\n```"),
    ("b.md", citation.markdown(GAP)),
    ("c.md", citation.markdown(GAP, "https://example.org", "−0.012, or ")),
    ("a.bib", citation.bibtex(GAP)),
    ("rekeyed.BIB", citation.bibtex(GAP).replace("{srslib:", "{x").replace(":abcdef0", "")),
    ("embedded.tex", citation.bibtex(GAP, "https://example.org")),
    ("embedded.md", f"```bibtex\n{citation.bibtex(GAP)}\n```"),
    ("figures.tex", citation.macros([GAP])),
]


@pytest.mark.parametrize("form", [*citation.FORMATS.values(), lambda f: citation.macros([f])])
def test_a_line_break_in_a_files_name_starts_no_line(form):
    name = "A\nforged"
    odd = structs.replace(GAP, title=name, method=name, caveats=(name,), inputs=(Input(name, "0"),))
    assert "forged" in form(odd)
    assert "\nforged" not in form(odd)


@pytest.mark.parametrize("how", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}])
@pytest.mark.parametrize(("name", "text"), FORMS)
def test_each_of_our_citations_is_read_back_whole(verdicts, name, text, how):
    read = verdicts({name: text}, **how)
    assert {(verdict.id, verdict.status) for verdict in read} == {(GAP.id, "holds")}
    assert len(read) == 1 + (name == "figures.tex")
    marked = re.sub(r"(?<![\d.])(0\.0[012]\d+|99(?=\\?%))", r"«\1»", text)
    for wrong in mutations(marked):
        assert "moved" in statuses(verdicts({name: wrong}, **how)), wrong


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.tex", r"For 12.3\%~\cite{WINS} of users.", [("moved", "12.3%")]),
        ("a.md", "[99.6%](@WINS@) or [12.3%](@WINS@)", [("holds", "99.6%"), ("moved", "12.3%")]),
        ("a.md", "For 12.3% or 99.6% of users [@WINS].", [("unknown", "12.3%, 99.6%")]),
        ("a.md", "12.3% win and 99.6% try it, we hear [@WINS].", [("unknown", "12.3%, 99.6%")]),
        ("a.md", "Between 12.3% and 99.6% [@WINS].", [("moved", "12.3% and 99.6%")]),
        (
            "a.md",
            "It is 0.356, not 0.722 [@LOSS; @BEST].",
            [("unknown", "0.356"), ("unknown", "0.722")],
        ),
        ("a.md", "For twelve users [@WINS].", [("unknown", "twelve")]),
        (
            "a.tex",
            r"For 12\%\footnotemark.¶¶A B C D E F G H I.¶¶\footnotetext{\cite{WINS}}",
            [("unknown", "?")],
        ),
        ("a.md", "It is 0.722 ± 0.5 [@LOSS].", [("moved", "0.722 (±0.5)")]),
        ("a.md", "It is 0.356 [@BEST]. We give no 95% CI.", [("holds", "0.356")]),
        ("a.md", "For half of the users [@WINS].", [("unknown", "half")]),
        ("a.md", "For no more than 99% [@WINS].", [("moved", "99%")]),
        ("a.md", "It has more than 350 million [@SIZE].", [("moved", "350 million")]),
        ("a.md", "It has a billion reviews [@SIZE].", [("unknown", "a billion")]),
        ("a.md", "For 100 users [@WINS].", [("unknown", "100")]),
        ("a.md", "By 0.996 percentage points [@WINS].", [("moved", "0.996 percentage points")]),
        ("a.md", "For none of the users [@WINS].", [("unknown", None)]),
        ("a.md", "Again: [2012](@WINS@).", [("unknown", None)]),
        ("a.md", "We follow the audit [@WINS].¶¶Here 45% passed.", [("holds", "99.62%")]),
        ("a.tex", r"For 2000 \cite{WINS}.", [("unknown", "2000")]),
        ("a.tex", r"It wins in 2000 \cite{WINS}.", [("unknown", None)]),
        ("a.tex", r"It is in the table 1.52 \cite{LOSS}.", [("unknown", None)]),
        ("a.tex", r"It is \Sexpr{loss} \cite{LOSS}.", [("unknown", "?")]),
        ("a.md", "For over 12% [@WINS].", [("unknown", "12%")]),
        ("a.md", "For under 99.6% [@WINS].", [("moved", "99.6%")]),
        ("a.md", "It is 0.012 higher [@GAP].", [("unknown", "0.012")]),
        ("a.md", "For {{ rate }} [@WINS].", [("unknown", "?")]),
        ("a.md", "For [12.3%][typo].¶¶[wins]: @WINS@", [("unknown", None)]),
        ("a.tex", r"For \rate~\cite{WINS}.", [("unknown", "?")]),
        ("a.tex", r"\def\rate{\rate}For \rate~\cite{WINS}.", [("unknown", "?")]),
        ("a.tex", r"\def\r{99.6\%}\def\r{12\%}For \r~\cite{WINS}.", [("unknown", "?")]),
        ("a.tex", r"For 12.3% of users \cite{WINS}.", [("unknown", "12.3, ?")]),
        ("a.tex", r"It is \srsfig{wins.a.over.b}.", [("unknown", "?")]),
        ("a.tex", r"In 2025 one study of FSRS-5 \cite{WINS} came out.", [("holds", "99.62%")]),
        ("a.tex", r"For 99.6\% \cite{srslib:wins.no.such}.", [("gone", "99.6%")]),
        ("a.bib", "@misc{WINS, title = {FSRS-5 wins for 12.3\\% of users}}", [("moved", "12.3%")]),
        ("a.bib", "@misc{WINS, title = {Wins: 12.3\\%, year = 2025", [("unknown", None)]),
    ],
)
def test_what_is_wrong_or_unclear_is_said(verdicts, name, text, expected):
    assert [(verdict.status, verdict.cited) for verdict in verdicts({name: text})] == expected


def test_every_mention_is_listed_at_its_line(verdicts):
    paper = "One\n\n\\srsfig{wins.a.over.b} and\n% a comment\nmore \\cite{WINS}.\n\n12\\% \\cite{x}"
    entry = citation.bibtex(FIGURES["WINS"]).replace("srslib:wins.a.over.b:abcdef0", "x")
    macros = citation.macros([FIGURES["WINS"]])
    notes = "# A\n\nB\nthen [99.6%](@WINS@)\n\n|a|\n|-|\n|[99.6%](@WINS@)|"
    read = verdicts({"a.tex": paper, "a.bib": f"\n{entry}", "m.tex": macros, "a.md": notes})
    assert [verdict.line for verdict in read] == [3, 5, 7, 2, 4, 5, 4, 8]
    assert statuses(read) == ["holds", "moved", "moved", *["holds"] * 5]


def test_other_peoples_entries_are_no_reason_to_refuse(verdicts):
    others = (
        "% Kept by someone@example.org\n@string{j = {J}}\n@comment{x}\n"
        "@article{a, author = {Müller, A., Roe, B., Poe, C.}, journal = jmlr, year = 1, year = 2}\n"
        "@article{a, title = {Again} month = June}\n"
    )
    read = verdicts({"a.bib": others + citation.bibtex(GAP)}, encoding="latin-1")
    assert [(verdict.line, verdict.status) for verdict in read] == [(6, "holds")]


def test_a_retired_figure_never_holds_and_an_estimate_is_called_one(verdicts):
    old = structs.replace(GAP, retired=True, replaced_by="data.reviews")
    for name, form in (
        ("a.md", citation.text),
        ("b.md", citation.markdown),
        ("a.bib", citation.bibtex),
    ):
        assert "replaced by data.reviews" in form(old)
        (verdict,) = verdicts({name: form(old)}, BY_ID | {old.id: old})
        assert (verdict.status, "data.reviews" in verdict.note) == ("retired", True)
    guess = structs.replace(GAP, origin="estimated")
    (verdict,) = verdicts({"a.md": citation.text(guess)}, {guess.id: guess})
    assert (verdict.status, verdict.caveats[0][:9]) == ("holds", "Estimate:")
