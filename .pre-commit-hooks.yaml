- id: trampel-validate
  name: trampel validate
  description: Checks all rule files, since a change in one can break another.
  entry: trampel validate
  language: python
  files: \.(ya?ml|json|[ct]sv)$
  pass_filenames: false
- id: trampel-test
  name: trampel test
  description: Plays the examples of all flows.
  entry: trampel test
  language: python
  files: \.(ya?ml|json|[ct]sv)$
  pass_filenames: false
