# One server, watched while clients load it at two rates.
#
#   orchestrate monitor examples/monitor/server.yaml
version: 1

monitor:
  target:
    run: node server.mjs
    ready: node client.mjs 1 0
  scripts:
    - {name: 20 a second, run: node client.mjs 20 3}
    - {name: 100 a second, run: node client.mjs 100 3}
