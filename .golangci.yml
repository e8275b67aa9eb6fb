version: "2"

run:
  allow-parallel-runners: true
  relative-path-mode: gomod

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - misspell
    - nilnesserr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - github.com/parlour/parlour/rules/rulestest.Refused # an assertion; its result is optional
    misspell:
      # No locale: "UK" would flag every name from CSS, HTTP and the standard library.
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        - name: early-return
        - name: use-any
  exclusions:
    presets:
      - std-error-handling # Close, Flush and printing

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/parlour/parlour

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
