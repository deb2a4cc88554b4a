format: jb-book
root: chapters/index
parts:
  - caption: If you need it
    chapters:
      - file: chapters/probability
  - caption: The problem
    chapters:
      - file: chapters/a-gains
      - file: chapters/b-optimal-map
      - file: chapters/c-rank-one
      - file: chapters/d-limits
      - file: chapters/e-tweedie
      - file: chapters/at-a-glance
      - file: chapters/practice
  - caption: Past the textbook
    chapters:
      - file: chapters/beyond-linear
      - file: chapters/learning-the-map
      - file: chapters/real-data
      - file: chapters/your-own-measurements
      - file: chapters/from-noise-to-samples
      - file: chapters/everywhere
      - file: chapters/playground
  - caption: Reference
    chapters:
      - file: chapters/api
      - file: chapters/bibliography
      - file: chapters/notices
