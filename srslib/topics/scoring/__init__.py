"""The figures and claims of the three chapters on scoring.

As in Wozniak's text, R is the true chance of recall, B the bet and W the outcome (1 or 0). All is
computed with NumPy here. The chapters derive the formulas with SymPy, and assert that they agree.
"""
