# yaml-language-server: $schema=benchmarks/suite.schema.json
version: 1
baseline: go

# Without this key the runtimes are go, java, dotnet and node. Any that you list
# here must be installed.
# runtimes:
#   go:       {adapter: go}
#   java:     {adapter: java}
#   java-zgc: {adapter: java, args: [-XX:+UseZGC]}
#   dotnet:   {adapter: dotnet, env: {DOTNET_TieredPGO: "0"}}
#   node:     {adapter: node}

benchmarks:
  - name: sieve
    params: {n: [5000]} # every combination is measured; passed as arguments, in this order
    expect: 669         # optional; without it the runtimes must agree with each other
    go:     {source: benchmarks/sieve.go, function: Sieve}
    java:   {source: benchmarks/Sieve.java, function: Sieve.run}
    csharp: {source: benchmarks/Sieve.cs, function: Sieve.Run}
    js:     {source: benchmarks/sieve.mjs, function: sieve}
