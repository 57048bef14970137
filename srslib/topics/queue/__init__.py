"""The Leitner queue network of Reddy and others: how many new items a learner can take on."""
