- id: oracle-test
  name: oracle test
  entry: oracle test
  language: system
  pass_filenames: false
  files: (\.(oracle|caso|relacion|requisito|case|relation|requirement)|oracle\.json|escalares\.ts)$
- id: oracle-changes
  name: oracle changes
  entry: oracle changes
  language: system
  pass_filenames: false
  always_run: true
- id: oracle-format
  name: oracle format
  entry: oracle format --write
  language: system
  files: \.(oracle|caso|relacion|requisito|case|relation|requirement)$
- id: oracle-guard
  name: oracle guard
  entry: oracle hook pre-commit
  language: system
  pass_filenames: false
  always_run: true
