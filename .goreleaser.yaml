version: 2
project_name: papersift

before:
  hooks:
    - sh scripts/extras.sh

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]

archives:
  - format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - NOTICE
      - docs/*
      - src: extras/*
        strip_parent: true
        dst: extras

checksum:
  name_template: checksums.txt

# The module is not published; archives stay in dist/.
release:
  disable: true
