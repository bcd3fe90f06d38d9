site_name: Tasseo
theme:
  name: readthedocs
  highlightjs: false
  navigation_depth: 2
use_directory_urls: false
hooks: [docs/hooks.py]
exclude_docs: hooks.py
markdown_extensions: [fenced_code, tables]
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Tasseo: index.md
  - Guides:
      - infer.md
      - sheet.md
      - stated.md
      - nullness.md
      - synthesis.md
      - ci.md
      - editors.md
  - Reference:
      - commands.md
      - prove.md
      - predict.md
      - check.md
      - mine.md
      - testgen.md
      - findings.md
      - annotate.md
      - sketches.md
      - invariants.md
      - formats.md
      - java.md
      - sandbox.md
      - python.md
      - changelog.md
  - Results:
      - infer-results.md
      - predict-results.md
      - mine-results.md
      - prove-results.md
      - synthesis-results.md
      - sketch-results.md
      - everyday-tasks.md
  - Internals:
      - architecture.md
      - training.md
      - language-model.md
      - invariants-card.md
      - nullness-card.md
      - lm-card.md
      - sketches-card.md
      - contributing.md
