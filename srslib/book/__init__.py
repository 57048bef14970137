"""Prose, tables and charts for the notebooks. They take finished numbers."""
