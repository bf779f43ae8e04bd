- id: alongside
  name: alongside check
  description: Reports undeclared imports, and malicious, mistyped or unused dependencies.
  entry: alongside check
  language: python
  # Removing a dependency affects files that did not change.
  pass_filenames: false
  always_run: true
