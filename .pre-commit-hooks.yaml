- id: module-harness
  name: module-harness
  description: Check the staged files, and what they break elsewhere.
  entry: module-harness check --staged --allow-empty
  language: python
  pass_filenames: false
  always_run: true

- id: module-harness-project
  name: module-harness (whole project)
  description: Check every harness and the thresholds.
  entry: module-harness check
  language: python
  pass_filenames: false
  always_run: true
