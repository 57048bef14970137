format: jb-book
root: book/index
parts:
  - caption: The missing row
    chapters:
      - file: book/missing-row
  - caption: The audit
    chapters:
      - file: book/data
      - file: book/aggregation
      - file: book/rows
      - file: book/history
      # Built only with --baseline.
      - file: book/changes
  - caption: What the numbers show
    chapters:
      - file: book/sm2
      - file: book/who-wins
      - file: book/gap
      - file: book/fitting
      - file: book/sm17
      - file: book/claims
  - caption: Scoring a forecast
    chapters:
      - file: book/expected-metric
      - file: book/cheats
      - file: book/cross-comparison
  - caption: Running the schedulers
    chapters:
      - file: book/protocol
      - file: book/schedulers
      - file: book/workload
      - file: book/queue
  - caption: Reference
    chapters:
      - file: book/figures
      - file: book/rerun
      - file: book/glossary
      - file: book/api
      - file: book/references
