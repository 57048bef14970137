name: Check the benchmark's tables
description: Fails if a table in the README does not come out of the result files.

inputs:
  source:
    description: The folder with README.md and result/.
    default: .
  baseline:
    description: >-
      A commit whose faults are excused. In a pull request, HEAD~1 is the base branch, and needs a
      checkout with fetch-depth 2. Leave it empty to excuse nothing.
    default: HEAD~1
  options:
    description: More options of `srslib check`, such as --strict.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.11"
        update-environment: false

    - name: Install the check alone
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: >-
        "$PYTHON" -m pip install --quiet --upgrade --target "$RUNNER_TEMP/srslib" .
        --no-deps --no-compile --requirement=requirements-gate.txt

    # -S and -P: import only what was just installed, and nothing from the checked repository.
    - name: Check
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SOURCE: ${{ inputs.source }}
        BASELINE: ${{ inputs.baseline }}
        OPTIONS: ${{ inputs.options }}
      run: |
        read -ra options <<< "$OPTIONS"
        PYTHONPATH="$RUNNER_TEMP/srslib" "$PYTHON" -S -P -m srslib check --format markdown \
          --source="$SOURCE" ${BASELINE:+"--baseline=$BASELINE"} "${options[@]}" |
          tee -a "$GITHUB_STEP_SUMMARY"
