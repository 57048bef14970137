"""A module or package for each topic: its figures, its claims, and the simulations behind them."""
