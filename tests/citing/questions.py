"""What readers type, and the figure that must come first, for the command and for the page."""

MEAN, WINS = "result.sm2.log-loss.mean", "wins.fsrs-5.over.sm2.log-loss"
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
    "FSRS 4.5 AUC": "result.fsrs-4-5.auc.mean",
    "AVG ici median": "result.avg.ici.median",
    "result.sm2.log-loss.median": "result.sm2.log-loss.median",
}
