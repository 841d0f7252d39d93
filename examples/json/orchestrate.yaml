# yaml-language-server: $schema=../../schema/suite.schema.json
# One JSON document on encoding/json, Jackson, System.Text.Json and Node. Java needs Maven.
#
#   orchestrate run examples/json
#
# Go, Java and C# bind the document to declared types. Node makes plain objects.
version: 1
baseline: go
benchmarks:
  - name: parse
    params: {file: orders.json}
    expect: 985830
    go:     {source: go/orders.go, setup: Read, function: Parse}
    java:   {project: java, setup: read, function: Orders.parse}
    csharp: {source: csharp/Orders.cs, portable: false, setup: Read, function: Orders.Parse}
    js:     {source: js/orders.mjs, setup: read, function: parse}

  # With no expect, all four must write the same bytes.
  - name: write
    params: {file: orders.json}
    go:     {source: go/orders.go, setup: Load, function: Write}
    java:   {project: java, setup: load, function: Orders.write}
    csharp: {source: csharp/Orders.cs, portable: false, setup: Load, function: Orders.Write}
    js:     {source: js/orders.mjs, setup: load, function: write}
