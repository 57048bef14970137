# Builds the book and deploys it to GitHub Pages. docs/publishing.md explains the set-up.
name: Publish

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:
    inputs:
      commit:
        description: The commit or branch of srs-benchmark to audit
        default: main
        required: true
      history:
        description: Check every earlier commit too, which downloads every old result file
        type: boolean
        default: false

permissions: {}

concurrency:
  group: publish
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      SRSLIB_CACHE: ${{ github.workspace }}/_build/cache
      UPSTREAM: https://github.com/open-spaced-repetition
      PINNED: 399354168d2924898b49babdc6104a33948c76b0
      PINNED_SM17: bf05a10916e39f8ee71490be6308f7c2214f6246
    steps:
      - uses: actions/checkout@9c091bb21b7c1c1d1991bb908d89e4e9dddfe3e0 # v7.0.0
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - uses: actions/cache@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
        with:
          path: _build/cache/method-*
          key: srslib-${{ github.run_id }}
          restore-keys: srslib-
      - id: pages
        uses: actions/configure-pages@45bfe0192ca1faeb007ade9deae92b16b8254a0d # v6.0.0
      - name: Install the book's libraries
        run: |
          python -m venv .venv
          .venv/bin/pip install --quiet --constraint requirements.lock .

      # A deployment replaces the whole site, so earlier commits' books are kept on a branch.
      - name: Fetch the books published so far
        run: |
          kept=$(git ls-remote --heads origin refs/heads/site)
          if [ -n "$kept" ]; then
            git fetch --depth 1 origin site:site
            git worktree add _build/site site
          else
            git worktree add --orphan -b site _build/site
          fi

      # A push rebuilds the pinned commit, with its history. Every event reads upstream's files.
      - name: Audit and build
        env:
          COMMIT: ${{ github.event_name == 'push' && env.PINNED || inputs.commit || 'main' }}
          HISTORY: ${{ (github.event_name == 'push' || inputs.history) && '--history' || '' }}
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: >-
          .venv/bin/srslib publish _build/site --site-url="$SITE_URL" ${HISTORY:+"$HISTORY"}
          --project-url="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          --source="$UPSTREAM/srs-benchmark" --commit="$COMMIT"
          --sm17-source="$UPSTREAM/fsrs-vs-sm17" --sm17-commit="$PINNED_SM17"

      - name: Keep the new book
        working-directory: _build/site
        run: |
          git add --all
          git diff --cached --quiet || git -c user.name="github-actions[bot]" \
            -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit --quiet --message "Publish an audit"
          git push origin site

      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: _build/site
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
