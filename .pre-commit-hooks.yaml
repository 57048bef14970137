- id: srslib-check
  name: check the README's tables against the result files
  language: python
  entry: srslib check --source .
  args: [--baseline, HEAD]
  # pre-commit hands these to `pip install .`, which then leaves out the book's libraries.
  additional_dependencies: [--no-deps, --no-compile, --requirement=requirements-gate.txt]
  pass_filenames: false
  # A filter on file names would miss a result file that is deleted.
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
