- id: antiyoy-check
  name: check Antiyoy level codes
  description: Say what the game will crash on or silently change. Set `files` to where the levels are.
  entry: antiyoy check
  language: python
  files: (?i)(^|/)levels/.*\.(txt|json)$|\.antiyoy$
  exclude: (?i)(^|/)(readme|license)[^/]*$
  require_serial: true

- id: vcmi-conditions-check
  name: check VCMI condition trees
  description: Check the maps, towns and JSON that the engine reads from the repository's mods.
  entry: vcmi-conditions check .
  pass_filenames: false
  language: python
  files: (?i)\.(json|vmap|h3m|h3c|vcmp)$
  exclude: (^|/)\.
  require_serial: true
