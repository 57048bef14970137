"""The figures of one commit of the benchmark."""
