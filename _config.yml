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
      - srslib.site.search
    autodoc_typehints: none
    autodoc_member_order: bysource
    nitpick_ignore_regex: [['py:class', '.*']]
    napoleon_use_rtype: false
    napoleon_use_param: false
    bibtex_reference_style: label
    bibtex_default_style: plain
    smartquotes: false
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    html_static_path: [book/static]
    html_css_files: [book.css]
    html_js_files:
      [book.js, charts.js, tables.js, ledger.js, figure-search.js, figures-page.js, site-search.js,
       who-wins.js]
    # Big scripts are served from `extra`, so that only the pages that need them load them.
    html_extra_path: [extra]
    mathjax_path: ../tex-svg-full.js
    mathjax3_config:
      options: {enableMenu: false}
    html_context: {default_mode: auto}
    html_copy_source: false
    html_show_copyright: false
    html_search_language: en-names
    # Sphinx would fetch its excerpts, which a page opened from disk may not do.
    html_show_search_summary: false
    html_theme_options:
      use_download_button: false
      use_fullscreen_button: false
      navbar_persistent: []
