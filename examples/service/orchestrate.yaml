# The same small JSON service on four runtimes, each with its standard HTTP server.
version: 1
title: A JSON service on four runtimes
settings:
  warmup_cap: 25s

# A service's path names the toolchain that its commands use.
runtimes:
  go: { adapter: service, path: go }
  java: { adapter: service, path: java }
  aspnet: { adapter: service, path: aspnet }
  node: { adapter: service, path: node }

benchmarks:
  - name: orders
    requests:
      - { path: "/orders?customer=7", weight: 4 }
      - { path: /quote, body: quote.json }
    go:
      folder: go
      compile: go build -o server.exe main.go
      run: ./server.exe
    java:
      folder: java
      compile: javac -d classes Server.java Json.java
      run: java -cp classes Server
    aspnet:
      folder: aspnet
      compile: dotnet build --configuration Release --output out --disable-build-servers
      run: dotnet out/Server.dll
    node:
      run: node node/server.mjs
