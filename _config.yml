title: How much noise, how much shrinkage
author: ""
copyright: ""
only_build_toc_files: true

execute:
  execute_notebooks: force
  raise_on_error: true
  show_tb: true
  stderr_output: error
  timeout: 120

latex:
  use_jupyterbook_latex: false

parse:
  myst_enable_extensions: [dollarmath]

sphinx:
  local_extensions:
    website.extension: .
  config:
    # In place of Jupyter Book's list, most of which adds scripts that the book does not use.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_comments # adds nothing, but Jupyter Book always sets its options
      - sphinx_external_toc
      - sphinx.ext.autodoc
      - website.extension
    include_patterns: ["chapters/*"]
    language: en
    myst_heading_anchors: 2
    myst_heading_slug_func: website.cells.anchor_in_jupyterlab
    nb_merge_streams: true
    autodoc_member_order: bysource
    autodoc_typehints: none
    default_role: code
    html_theme: shrinkage
    html_theme_options: {}
    html_math_renderer: katex
    html_use_index: false
    html_domain_indices: false
    html_permalinks_icon: "#"
