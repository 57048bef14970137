"""What readers type, and the figures that may come first. The answers are model-labelled.

The fifty questions were written before the ranking, and dealt alternately into two halves. Only
``TUNED`` may guide a change of the ranking: ``HELD_OUT`` measures it.
An answer is a pattern of ids.
"""

MEAN, WINS = "result.sm2.log-loss.mean", "wins.fsrs-5.over.sm2.log-loss"
FAIR = "fair.(left.sm2.minus.fsrs-5|wins.fsrs-5.over.sm2.auc)"
_FIFTY = {
    "SM-2 log loss in the benchmark": MEAN,
    "log loss of FSRS-5 on the benchmark": "result.fsrs-5.log-loss.mean",
    "FSRS-7 log loss": "later.printed.fsrs-7.log-loss",
    "FSRS-6 AUC": "later.printed.fsrs-6.auc",
    "99.5%": "wins.fsrs-5.over.(sm2|anki-dry-run).log-loss",
    "350 million": "data.reviews",
    "win rate": WINS,
    "how often does FSRS beat SM-2": WINS,
    "superiority": WINS,
    "superiority of FSRS-5 over Anki": "wins.fsrs-5.over.anki(-dry-run)?.log-loss",
    "how many reviews": "data.reviews",
    "how many users are in the dataset": "data.users",
    "FSRS-5 win rate against FSRS-4.5": "wins.fsrs-5.over.fsrs-4-5.log-loss",
    "GRU win rate against DASH": "wins.gru.over.dash.log-loss",
    "difference in log loss between SM-2 and FSRS-5": "gap.sm2.minus.fsrs-5.log-loss",
    "gap between FSRS-5 and HLR": "gap.fsrs-5.minus.hlr.log-loss",
    "number of collections": "data.users",
    "size of the dataset": "data.(users|reviews)",
    "how many cells reproduce": "audit.cells.reproduced",
    "cells that don't match": "audit.cells.differing",
    "fewer reviews": "(saving.users|workload.saving|workload.range).*",
    "how many reviews does FSRS save": "(saving.users|workload.saving|workload.range).*",
    "SM-17 log loss": "sm17.sm17.log-loss.(weighted-)?mean",
    "SuperMemo 17 AUC": "sm17.sm17.auc.(weighted-)?mean",
    "FSRS-5 RMSE bins weighted by reviews": "result.fsrs-5.rmse-bins.weighted-mean",
    "median log loss for FSRS 4.5": "result.fsrs-4-5.log-loss.median",
    "FSRS-5 with default parameters log loss": "result.fsrs-5-dry-run.log-loss.mean",
    "Anki's default scheduler log loss": "result.anki-dry-run.log-loss.mean",
    "where does SM-2 rank": "rank.sm2.log-loss",
    "FSRS-5 ranking by AUC": "rank.fsrs-5.auc",
    "users for whom FSRS-5 loses to SM-2": "wins.sm2.over.fsrs-5.log-loss",
    "percentage of users where AVG is better than SM2": "wins.avg.over.sm2.log-loss",
    "Duolingo half-life regression log loss": "result.hlr.log-loss.mean",
    "Ebisu area under the curve": "result.ebisu-v2.auc.mean",
    "FSRS-7 log loss with same-day reviews": "later.printed.same-day.fsrs-7.log-loss",
    "LSTM RMSE without same-day reviews": "later.printed.lstm.rmse-bins",
    "published log loss of SM-2": "published.sm2.log-loss.(weighted-)?mean",
    "what does the README print for GRU's AUC": "published.gru.auc.(weighted-)?mean",
    "Leitner log loss": "schedulers.leitner.log-loss",
    "Pimsleur Brier score": "schedulers.pimsleur.brier-score",
    "does optimizing help users with under 1000 reviews": (
        "fitting.fsrs-5.against.fsrs-5-dry-run.from-0-below-1000.*"
    ),
    "reviews of a typical user": "data.median-reviews",
    "effect size FSRS-5 vs SM-2": "test.fsrs-5.against.sm2.log-loss.effect",
    "universal metric of the adversary": "theory.standings.adversary.universal-metric",
    "calibration error of SM-2": "result.sm2.(ici|rmse-bins).mean",
    "transformer cross-entropy": "result.transformer.log-loss.mean",
    "FSRS-5 recency vs FSRS-5": "(wins|gap).fsrs-5-recency.(over|minus).fsrs-5.log-loss",
    "FSRS v4 versus FSRS v3 on RMSE": "(wins|gap).fsrsv4.(over|minus).fsrsv3.rmse(-bins)?",
    "unused result files": "audit.files.unpublished",
    "0.356": "result.fsrs-5.log-loss.mean",
}
TUNED = dict(list(_FIFTY.items())[::2])
HELD_OUT = dict(list(_FIFTY.items())[1::2])

QUESTIONS = {
    "SM-2's log loss": MEAN,
    "SM-2 average log loss": MEAN,
    "SM-2 LogLoss": MEAN,
    "SM-2 log loss": MEAN,
    "sm2 weighted log-loss": "result.sm2.log-loss.weighted-mean",
    "Anki log loss": "result.anki-dry-run.log-loss.mean",
    "0.722": MEAN,
    "FSRS vs SM-2": WINS,
    "SM-2 beats FSRS-5": "wins.sm2.over.fsrs-5.log-loss",
    "win rate": WINS,
    "99.62%": WINS,
    "how much better is FSRS": FAIR,
    "How much better is FSRS than SM-2?": FAIR,
    "FSRS 4.5 AUC": "result.fsrs-4-5.auc.mean",
    "AVG ici median": "result.avg.ici.median",
    "result.sm2.log-loss.median": "result.sm2.log-loss.median",
}
