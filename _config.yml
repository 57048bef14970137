title: The spaced-repetition benchmark, audited
author: The srslib maintainers
copyright: "2026"
only_build_toc_files: true

# `srslib build` runs the notebooks with papermill before Jupyter Book sees them.
execute:
  execute_notebooks: "off"

parse:
  # Without `substitution` and `linkify`, so that text from an input stays text.
  myst_enable_extensions: [amsmath, attrs_inline, colon_fence, deflist, dollarmath]

bibtex_bibfiles:
  - book/bib/sources.bib

sphinx:
  recursive_update: true
  config:
    # The default list less sphinx_thebe, which logs errors in the browser.
    extensions:
      - sphinx_togglebutton
      - sphinx_copybutton
      - myst_nb
      - jupyter_book
      - sphinx_comments
      - sphinx_external_toc
      - sphinx_design
      - sphinx_book_theme
      - sphinxcontrib.bibtex
      - sphinx_jupyterbook_latex
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - srslib.site.examples
      - srslib.site.markup
      - srslib.site.redirects
      - srslib.site.search
    autodoc_typehints: none
    autodoc_member_order: bysource
    # The names, after "srslib.", whose docstrings are cut to their first sentence.
    brief_docstrings:
      - '(book|audit)\..*'
      - 'Audit\.(?!(results|cells|figures|compare|has_results)$).*'
      - 'metrics\.(Metric.*|describe|badness|in_order)'
      - '(read_reviews|review_roles)'
    nitpick_ignore_regex: [['py:class', '.*']]
    napoleon_google_docstring: false
    napoleon_use_rtype: false
    napoleon_use_param: false
    bibtex_reference_style: label
    bibtex_default_style: plain
    smartquotes: false
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code behind this ↑
    nb_code_prompt_hide: Hide the code
    html_static_path: [book/static]
    html_css_files: [book.css, figures.css]
    html_js_files:
      - book.js
      - views.js
      - words.js
      - charts.js
      - chart-downloads.js
      - scrollers.js
      - table-keys.js
      - tables.js
      - ledger.js
      - notebook.js
      - figure-search.js
      - figures-page.js
      - site-search.js
      - who-wins.js
    # Big scripts are served from `extra`, so that only the pages that need them load them.
    html_extra_path: [extra]
    mathjax_path: ../tex-svg-full.js
    mathjax3_config:
      options: {enableMenu: false}
    html_context: {default_mode: auto}
    html_copy_source: false
    html_show_copyright: false
    html_search_language: en-passages
    html_theme_options:
      use_download_button: false
      use_fullscreen_button: false
      navbar_persistent: []
    # A page that is part of another: that page, and the label that each of its headings leads to.
    redirects:
      book/missing-row:
        to: book/sm2
        headings:
          where-would-sm-2-s-missing-row-stand: missing-row
          do-the-tables-and-our-files-belong-together: missing-row-right
          the-leaderboard: missing-row-leaderboard
          the-table-with-the-missing-rows: missing-row-table
          what-the-post-found-and-what-it-left-out: missing-row-post
      book/gap:
        to: book/fitting
        headings:
          what-does-a-gap-mean: gap
          log-loss-as-a-wrong-forecast: gap-forecast
          which-step-matters-most: gap-sizes
          baselines-with-no-model-of-memory: gap-baselines
          why-calibration-is-not-cards-per-day: gap-cards
          too-hopeful-or-too-gloomy: gap-bias
      book/data:
        to: book/aggregation
        headings:
          what-data-is-this: data
          who-is-covered: data-who
      book/protocol:
        to: book/schedulers
        headings:
          from-reviews-to-a-score: protocol
          the-filters: protocol-filters
          the-swap-of-good-and-easy: protocol-swap
          how-much-of-the-loss-is-the-converter-s: protocol-converter
          how-typical-is-this-learner: protocol-typical
          do-the-benchmark-s-files-follow-from-its-reviews: protocol-rescored
