packages:
  - packages/*
  - apps/*
  - tools/*

verifyDepsBeforeRun: install

catalog:
  # Exact: dedup-worker hooks its frame reader to keep 64-bit ids whole.
  amqplib: 2.4.4
  commander: ^14.0.0
  prom-client: ^15.1.3
  zeromq: ^6.8.0
  zod: ^4.6.7

# These ship their binaries in the package, so no install script needs to run.
allowBuilds:
  koffi: false
  zeromq: false

overrides:
  # Their later versions ask for Node 22.
  light-my-request>cookie: ^1.0.2
  pino-pretty>strip-json-comments: 5.0.3
