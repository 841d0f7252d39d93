# Every key of the first suite format. Later builds must read it alike, so this
# file does not change.
version: 1
baseline: java
preset: fast
settings: {samples: 20, budget: 2s, outliers: mad}
runtimes:
  go:       {adapter: go}
  java:     {adapter: java, version: 17}
  java-zgc: {adapter: java, args: [-XX:+UseZGC]}
  dotnet:   {adapter: dotnet, env: {DOTNET_TieredPGO: "0"}, secrets: [TOKEN]}
  node:     {adapter: node, path: bin/node}
fixtures:
  - {path: input.txt, sha256: ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad}
benchmarks:
  - name: sieve
    group: loops
    params: {n: [5000]}
    expect: 669
    go:     {source: sieve.go,   function: Sieve}
    java:   {source: Sieve.java, function: Sieve.run}
    csharp: {source: Sieve.cs,   function: Sieve.Run}
    js:     {source: sieve.mjs,  function: sieve}
  - name: sweep
    params: {n: [1, 2], mode: [a, b]}
    expect: {n=1 mode=b: 0.5, n=2 mode=a: text}
    tolerance: 1e-6
    runtimes: [java, java-zgc]
    java:     {source: Sieve.java, function: Sieve.sweep, setup: Sieve.make, reset: Sieve.clear}
    java-zgc: {source: Sieve.java, function: Sieve.other}
  - name: unchecked
    check: false
    js: {source: sieve.mjs, function: random}
