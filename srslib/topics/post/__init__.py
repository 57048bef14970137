"""The popular claims about the benchmark, and those of the post that examined them."""
