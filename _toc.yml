format: jb-book
root: book/index
parts:
  - caption: What reproduces
    chapters:
      - file: book/aggregation
      - file: book/rows
      - file: book/history
      # Built only with --baseline.
      - file: book/changes
  - caption: How much better is FSRS?
    chapters:
      - file: book/sm2
      - file: book/fair
      - file: book/who-wins
      - file: book/fitting
      - file: book/workload
      - file: book/sm17
      - file: book/claims
  - caption: Scoring a forecast
    chapters:
      - file: book/expected-metric
      - file: book/cheats
      - file: book/cross-comparison
  - caption: Running the schedulers
    chapters:
      - file: book/schedulers
      - file: book/queue
  - caption: Reference
    chapters:
      - file: book/figures
      - file: book/rerun
      - file: book/glossary
      - file: book/api
      - file: book/toolkit
      - file: book/references
