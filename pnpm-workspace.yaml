packages:
  - packages/*
  - demo
  - dashboards
  - test

# core's tests use the manual clock, which implements core's Clock.
ignoreWorkspaceCycles: true

allowBuilds:
  "@parcel/watcher": false
  esbuild: false
  msgpackr-extract: false
  msw: false
  "@apollo/protobufjs": false
  protobufjs: false
