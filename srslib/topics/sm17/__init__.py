"""The figures of ``fsrs-vs-sm17``, and the post's claims about it."""
