"""Open the records of format version 1. Only here does the library name a chapter's tables."""
